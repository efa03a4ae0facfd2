#include "engine/rules/label_key.h"

#include "engine/rules/fold.h"

enum {
    MAX_TAIL_WORDS = 4,
    MAX_ASIDE_BYTES = 48,
};

enum rf_field rf_field_after(const struct rf_term *head, const struct rf_term *previous)
{
    uint32_t traits = previous ? previous->traits : 0;
    bool spaced = previous && *previous->end == ' ';
    if (head->traits & RF_TRAIT_SPACED && !memchr(head->start, ' ', head->end - head->start))
        return RF_FIELD_ID;
    if (head->field == RF_FIELD_PARTY && head->end[*head->end == ' '] == '#' &&
        rf_is_listed(head->start, head->end, "customer client member employee subscriber patient"))
        return rf_after(head->start, "patient") ? RF_FIELD_GOV_ID : RF_FIELD_ACCOUNT;
    if (head->field == RF_FIELD_NAME)
        return traits & RF_TRAIT_ROLE ? RF_FIELD_PARTY : RF_FIELD_NAME;
    if (head->field == RF_FIELD_LOCALITY)
        return previous && previous->field == RF_FIELD_ADDRESS && !spaced ? RF_FIELD_LOCALITY
                                                                          : RF_FIELD_NONE;
    if (!(traits & RF_TRAIT_NEGATOR) || head->field >= RF_FIELD_SERIAL)
        return head->field;
    /* A primary key is no secret, but a primary phone is a phone, and so is a boolean's name. */
    bool is_vague = head->traits & RF_TRAIT_WEAK || (head->field == RF_FIELD_TOKEN && !spaced &&
                                                     rf_is_listed(head->start, head->end, "token"));
    return is_vague && !(traits & RF_TRAIT_TAIL && head->field != RF_FIELD_KEY) ? RF_FIELD_NONE
                                                                                : head->field;
}

const char *rf_skip_key_tail(const char *at, struct rf_label *label)
{
    for (int words = 0; words < MAX_TAIL_WORDS; words++) {
        const char *start = rf_skip_joiner(at);
        if (!rf_is(*start, RF_ALNUM | RF_FOREIGN))
            break;
        struct rf_term word = rf_term_at(start);
        bool is_ordinal = rf_is(*start, RF_DIGIT) && word.end - start == 1 &&
                          (start[-1] != ' ' || *word.end == ':');
        bool is_role = word.traits & RF_TRAIT_ROLE && label->field != RF_FIELD_LOGIN_MESSAGE;
        if (!is_ordinal && !is_role && !(word.traits & RF_TRAIT_TAIL))
            break;
        if (label->field < RF_FIELD_ADDRESS &&
            rf_is_listed(start, word.end, "id number no num nr")) /* token_id, owner_id */
            break;
        if (is_role && label->field == RF_FIELD_NAME && at[0] != '.')
            label->field = RF_FIELD_PARTY;
        at = word.end;
    }
    return at;
}

void rf_label_split_compound(struct rf_term *word)
{
    static const struct {
        const char *endings;
        enum rf_field field;
    } compounds[] = {
        {"password passwd passwort kennwort wachtwoord passphrase", RF_FIELD_PASSWORD},
        {"token secret apikey accesskey authkey", RF_FIELD_TOKEN},
        {"username pguser dbuser", RF_FIELD_LOGIN},
        {"firstname lastname", RF_FIELD_PERSON},
        {"phonenumber homephone workphone telefon", RF_FIELD_PHONE},
    };
    if (word->end - word->start < 6 || !rf_is_one_of(word->end[-1] | 0x20, "dtenyr") ||
        !rf_is_one_of(word->end[-2] | 0x20, "rwsemno"))
        return;
    for (size_t i = 0; i < sizeof compounds / sizeof *compounds; i++)
        if (rf_ends_with_listed(word->start, word->end, compounds[i].endings))
            word->field = compounds[i].field;
}

const char *rf_skip_aside(const char *at)
{
    const char *open = at + (*at == ' ');
    if (*open != '(' && *open != '[')
        return at;
    for (const char *close = open + 1;
         close - open < MAX_ASIDE_BYTES && rf_is(*close, RF_UNQUOTED | RF_BLANK); close++)
        if (*close == ')' || *close == ']')
            return close + 1;
    return at;
}

/* In a table of secrets, each is known by its use: secrets.stripe. */
static struct rf_label label_of_member(const char *key, const char *end)
{
    const char *member = rf_after_listed(key, "secrets. passwords. api_keys. apikeys.");
    if (!member)
        return (struct rf_label){0};
    struct rf_term head = rf_term_at(key), name = rf_term_at(member);
    if (name.end != end || name.field || name.signs ||
        name.traits & (RF_TRAIT_COMMON | RF_TRAIT_PLACEHOLDER))
        return (struct rf_label){0};
    return (struct rf_label){
        .field = head.field, .head = head, .syntax = RF_SYNTAX_DELIMITED, .qualified = true};
}

struct rf_label rf_label_of_key(const char *key, const char *end)
{
    struct rf_term previous = {0};
    for (const char *at = key; at < end;) {
        if (!rf_is(*at, RF_ALNUM | RF_FOREIGN)) {
            at++;
            continue;
        }
        struct rf_term head = rf_term_at(at);
        if (!head.field && head.end == end)
            rf_label_split_compound(&head);
        struct rf_label label = {
            .field = rf_field_after(&head, previous.start ? &previous : NULL),
            .head = head,
            .syntax = RF_SYNTAX_DELIMITED,
            .weak = head.traits & RF_TRAIT_WEAK,
            .qualified = previous.start && *previous.end != '.',
        };
        if (label.field) {
            const char *rest = rf_skip_aside(rf_skip_key_tail(head.end, &label));
            if (rest >= end || rf_all(rest, end, RF_SYMBOL | RF_BLANK | RF_QUOTE | RF_DIGIT))
                return label;
        }
        previous = head;
        at = head.end;
    }
    return label_of_member(key, end);
}

struct rf_label rf_label_of_name(const char *key, size_t size, char folded[RF_MAX_NAME_BYTES + 1])
{
    size_t skipped = size > RF_MAX_NAME_BYTES ? size - RF_MAX_NAME_BYTES : 0;
    return rf_label_of_key(folded, folded + rf_fold(key + skipped, size - skipped, folded, NULL));
}
