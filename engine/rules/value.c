#include "engine/rules/value.h"

#include "engine/rules/address.h"
#include "engine/rules/birth.h"
#include "engine/rules/link.h"
#include "engine/rules/login.h"
#include "engine/rules/number.h"
#include "engine/rules/person.h"
#include "engine/rules/phone.h"
#include "engine/rules/secret.h"
#include "engine/rules/shapes.h"

enum {
    MAX_NUMBER_BYTES = 40,
    SLACK_WORDS = 4,
};

static const struct {
    enum rf_class kind;
    void (*take)(struct rf_scan *scan, const struct rf_label *label);
} fields[RF_FIELD_COUNT] = {
    [RF_FIELD_PASSWORD] = {RF_CLASS_SECRET, rf_take_labelled_secret},
    [RF_FIELD_TOKEN] = {RF_CLASS_SECRET, rf_take_labelled_secret},
    [RF_FIELD_KEY] = {RF_CLASS_NONE, rf_take_labelled_secret},
    [RF_FIELD_AUTHORIZATION] = {RF_CLASS_SECRET, rf_take_labelled_secret},
    [RF_FIELD_COOKIE] = {RF_CLASS_SECRET, rf_take_labelled_secret},
    [RF_FIELD_NAME] = {RF_CLASS_NONE, rf_take_labelled_name},
    [RF_FIELD_PERSON] = {RF_CLASS_PERSON, rf_take_labelled_name},
    [RF_FIELD_PARTY] = {RF_CLASS_PERSON, rf_take_labelled_name},
    [RF_FIELD_ACTOR] = {RF_CLASS_PERSON, rf_take_labelled_name},
    [RF_FIELD_LOGIN] = {RF_CLASS_USERNAME, rf_take_labelled_login},
    [RF_FIELD_USER_ID] = {RF_CLASS_NONE, rf_take_labelled_login},
    [RF_FIELD_LOGIN_MESSAGE] = {RF_CLASS_NONE, rf_take_labelled_login},
    [RF_FIELD_EMAIL] = {RF_CLASS_EMAIL, NULL},
    [RF_FIELD_PAGE] = {RF_CLASS_URL, rf_take_labelled_page},
    [RF_FIELD_ADDRESS] = {RF_CLASS_ADDRESS, rf_take_labelled_address},
    [RF_FIELD_LOCALITY] = {RF_CLASS_ADDRESS, rf_take_labelled_address},
    [RF_FIELD_PIN] = {RF_CLASS_SECRET, NULL},
    [RF_FIELD_PHONE] = {RF_CLASS_PHONE, NULL},
    [RF_FIELD_POSTCODE] = {RF_CLASS_ADDRESS, NULL},
    [RF_FIELD_CARD] = {RF_CLASS_CARD, NULL},
    [RF_FIELD_ACCOUNT] = {RF_CLASS_ACCOUNT_NUM, NULL},
    [RF_FIELD_GOV_ID] = {RF_CLASS_GOV_ID, NULL},
    [RF_FIELD_BIRTH] = {RF_CLASS_DATE_OF_BIRTH, NULL},
    [RF_FIELD_MAC] = {RF_CLASS_IP_ADDRESS, NULL},
};

enum rf_class rf_field_class(enum rf_field field)
{
    return fields[field].kind;
}

/* Under a key that leaves no doubt, a short value with digits goes whole, whatever its form. */
static bool take_whole_number(struct rf_scan *scan, const struct rf_label *label)
{
    const char *start = label->value, *end = label->limit;
    if (label->syntax != RF_SYNTAX_DELIMITED || label->weak || label->field >= RF_FIELD_MAC ||
        end - start > MAX_NUMBER_BYTES)
        return false;
    size_t digits = rf_count(start, end, RF_DIGIT);
    bool is_date_part = label->field == RF_FIELD_BIRTH &&
                        rf_ends_with_listed(label->head.start, label->head.end, "day month");
    if (digits < (is_date_part                        ? 1
                  : label->field == RF_FIELD_POSTCODE ? 2
                                                      : 3) ||
        rf_count(start, end, RF_LOWER) > digits || rf_shape_uuid(start))
        return false;
    rf_claim(scan, start, end, fields[label->field].kind);
    return true;
}

static void await(struct rf_scan *scan, const struct rf_label *label)
{
    bool is_prose = label->syntax == RF_SYNTAX_PROSE;
    bool is_awaiting = scan->cue.field && scan->cue.field < RF_FIELD_SERIAL && !scan->cue.weak;
    bool is_aside =
        label->weak || (label->field >= RF_FIELD_SERIAL && !rf_is(*label->value, RF_DIGIT));
    if (is_awaiting && (label->head.start < scan->cue.from ||
                        (is_prose && (is_aside || label->field == RF_FIELD_ID))))
        return;
    bool is_plural = !label->apart && label->head.end[-1] == 's';
    scan->cue = (struct rf_cue){
        .field = label->field,
        .from = label->value,
        .slack = (is_prose || is_plural) && !label->weak && label->field < RF_FIELD_MAC
                     ? SLACK_WORDS
                     : 0,
        .weak = label->weak,
    };
}

void rf_value_take(struct rf_scan *scan, const struct rf_label *label)
{
    const char *resume = scan->resume;
    if (label->value >= label->limit && label->field < RF_FIELD_PIN)
        return;

    if (fields[label->field].take)
        fields[label->field].take(scan, label);
    else if (label->field >= RF_FIELD_PIN && !take_whole_number(scan, label))
        await(scan, label);
    /* The words between the key and its value have yet to be read. */
    if (scan->resume > resume && (!scan->ahead.end || scan->resume > scan->ahead.end)) {
        scan->ahead.start = label->value;
        scan->ahead.end = scan->resume;
    }
    scan->resume = resume;
}

bool rf_value_arrives(struct rf_scan *scan, const char *at)
{
    enum rf_field field = scan->cue.field;
    if (!field || field >= RF_FIELD_SERIAL || at < scan->cue.from)
        return false;
    if (field == RF_FIELD_BIRTH)
        return rf_find_birth_date(scan, at);
    if (field == RF_FIELD_PHONE)
        return rf_find_cued_phone(scan, at);
    return rf_find_cued_number(scan, at, fields[field].kind);
}
