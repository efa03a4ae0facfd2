#include "engine/rules/command.h"

#include "engine/rules/login.h"
#include "engine/rules/lookalike.h"

enum {
    MAX_ARGUMENTS = 24,
    MAX_CALL_ARGUMENTS = 3, /* up to the password */
    MAX_ARGUMENT_BYTES = 256,
};

struct argument {
    const char *start, *end; /* within any quotes */
    const char *next;
};

static struct argument read_argument(const char *at)
{
    char quote = rf_is(*at, RF_QUOTE) ? *at : 0;
    const char *start = at + (quote != 0), *end = start;
    while (end - start < MAX_ARGUMENT_BYTES && *end != quote &&
           rf_is(*end, quote ? RF_VISIBLE | RF_BLANK : RF_VISIBLE))
        end++;
    const char *next = rf_skip_blanks(end + (quote && *end == quote));
    while (!quote && end > start && (rf_is(end[-1], RF_QUOTE) || end[-1] == ';'))
        end--;
    return (struct argument){start, end, next};
}

/* Past the listed flag that the argument begins with, in the same case, or NULL. */
static const char *after_flag(const char *at, const char *flags)
{
    while (*flags) {
        size_t size = strcspn(flags, " ");
        if (strncmp(at, flags, size) == 0)
            return at + size;
        flags += size + (flags[size] == ' ');
    }
    return NULL;
}

static void take_secret(struct rf_scan *scan, const char *start, const char *end)
{
    if (!rf_is_placeholder(start, end) && *start != '-' &&
        !rf_is_listed(start, end, "password pass") &&
        !rf_ends_with_listed(start, end, ".txt .jar") &&
        !(rf_traits_of(start, end) & RF_TRAIT_COMMON))
        rf_hide(scan, start, end, RF_CLASS_SECRET);
}

/* "ann", "ann:password", or as Samba and lftp have it, "ann%password" and "ann,password". */
static void take_login(struct rf_scan *scan, const struct argument *argument, bool has_password)
{
    const char *end = rf_skip_login(argument->start), *split = end;
    while (split < argument->end && !rf_is_one_of(*split, ":%,"))
        split++;
    if (has_password && split < argument->end)
        take_secret(scan, split + 1, argument->end);
    if (end <= argument->end && (end == split || *end == '@') &&
        !(rf_traits_of(argument->start, end) & RF_TRAIT_COMMON))
        rf_take_login(scan, argument->start, end);
}

/* Judges a flag and its value, and returns the argument after them. */
static const char *take_flag(struct rf_scan *scan, const struct rf_program *program,
                             const struct argument *flag)
{
    const char *secret = after_flag(flag->start, program->secret_flags);
    const char *rest = secret ? secret : after_flag(flag->start, program->login_flags);
    if (!rest)
        return flag->next;
    bool is_glued = rf_is(*rest, RF_VISIBLE);
    if (is_glued ? program->habit == RF_PROGRAM_SPACED
                 : secret && program->habit == RF_PROGRAM_GLUED)
        return flag->next;
    if (is_glued && (rest[-2] != '-' || rest - flag->start > 2) && rf_is(*rest, RF_SLUG) &&
        rest[-1] != ':')
        return flag->next;
    struct argument value = read_argument(is_glued ? rest + (*rest == '=') : flag->next);
    if (secret)
        take_secret(scan, value.start, value.end);
    else
        take_login(scan, &value, true);
    return value.next;
}

static void take_piped(struct rf_scan *scan, const char *at)
{
    struct argument argument = read_argument(rf_after(at, "-n ") ? at + 3 : at);
    if (*argument.next != '|')
        return;
    const char *reader = rf_skip_blanks(argument.next + 1), *after_sudo = rf_after(reader, "sudo ");
    reader = after_sudo ? after_sudo : reader;
    if (rf_after(reader, "chpasswd"))
        take_login(scan, &argument, true);
    else if (after_flag(reader, "-S passwd kinit cryptsetup") ||
             rf_after(rf_skip(reader, RF_LOWER, 8), " login"))
        take_secret(scan, argument.start, argument.end);
}

void rf_find_here_string(struct rf_scan *scan, const char *sign)
{
    static const char *const readers[] = {"sudo -S", "-stdin", "kinit", "cryptsetup"};
    const char *value = rf_after(sign, "<<<");
    if (!value)
        return;
    const char *command = rf_skip_back(scan, sign, RF_VISIBLE | RF_BLANK, MAX_ARGUMENT_BYTES);
    struct argument argument = read_argument(rf_skip_blanks(value));
    if (rf_follows(scan, rf_skip_back(scan, sign, RF_BLANK, 1), "chpasswd"))
        take_login(scan, &argument, true);
    for (size_t i = 0; i < sizeof readers / sizeof *readers; i++)
        if (memmem(command, sign - command, readers[i], strlen(readers[i])))
            take_secret(scan, argument.start, argument.end);
}

/* login("ann", "x"), auth=(user, "x") */
static void take_call(struct rf_scan *scan, const char *at, bool may_go_on)
{
    const char *sign = at + (*at == ' ');
    at = rf_is_one_of(*sign, "=:") ? rf_skip_blanks(sign + 1) : at;
    if (*at != '(')
        return;
    struct argument login = {0}, password = {0};
    int count = 0;
    for (; count < MAX_CALL_ARGUMENTS && *at == (count ? ',' : '('); count++) {
        at = rf_skip_blanks(at + 1);
        login = password;
        password = rf_is(*at, RF_QUOTE) ? read_argument(at) : (struct argument){0};
        at = password.start ? password.next
                            : rf_skip(at + (*at == '$'), RF_DOTTED, MAX_ARGUMENT_BYTES);
    }
    if (count < 2 || (*at != ')' && !(may_go_on && count == MAX_CALL_ARGUMENTS)) ||
        !password.start || rf_count(password.start, password.end, RF_BLANK) ||
        (login.start && rf_count(login.start, login.end, RF_BLANK)))
        return;
    if (*password.start != '$')
        take_secret(scan, password.start, password.end);
    if (login.start && rf_skip_login(login.start) == login.end)
        take_login(scan, &login, false);
}

void rf_read_command(struct rf_scan *scan, const struct rf_term *word)
{
    const struct rf_program *program = &rf_programs[word->program - 1];
    const char *at = rf_after(word->end, ".exe"), *operand = program->operands;
    at = at ? at : word->end;
    if (program->habit == RF_PROGRAM_CALL) {
        take_call(scan, at, *operand);
        return;
    }
    if (*at != ' ' || rf_is(rf_behind(scan, word->start, 1), RF_DOTTED))
        return;
    at = rf_skip_blanks(at);
    if (program->habit == RF_PROGRAM_PIPED) {
        take_piped(scan, at);
        return;
    }
    for (int count = 0;
         count < MAX_ARGUMENTS && rf_is(*at, RF_VISIBLE) && !rf_is_one_of(*at, "|;&#"); count++) {
        struct argument argument = read_argument(at);
        struct rf_term first = rf_term_at(at);
        if (first.program && rf_programs[first.program - 1].habit != RF_PROGRAM_CALL &&
            *first.end == ' ' && count)
            return;
        bool is_word_flag =
            (after_flag(at, program->secret_flags) || after_flag(at, program->login_flags)) &&
            (count || !rf_is(*at, RF_LOWER));
        if (*at == '-' || is_word_flag) {
            at = take_flag(scan, program, &argument);
            continue;
        }
        if (rf_traits_of(argument.start, argument.end) & RF_TRAIT_FILLER)
            return; /* a sentence about the program */
        const char *login_end = rf_skip_login(argument.start);
        if (program->habit == RF_PROGRAM_REMOTE && *login_end == '@')
            rf_take_login(scan, argument.start, login_end);
        if (*operand == 'b' && *login_end == '/' && rf_is(*argument.start, RF_LETTER)) {
            rf_take_login(scan, argument.start, login_end);
            const char *sign = memchr(login_end, '@', argument.end - login_end);
            take_secret(scan, login_end + 1, sign ? sign : argument.end);
        } else if (*operand == 's' && *argument.start != '/')
            take_secret(scan, argument.start, argument.end);
        else if (*operand == 'u')
            take_login(scan, &argument, true);
        else if (*operand == 'l' && (operand[1] || !rf_is(*argument.next, RF_LETTER)))
            take_login(scan, &argument, false);
        operand += *operand != '\0';
        at = argument.next;
    }
}
