#include "engine/rules/listing.h"

#include "engine/rules/login.h"
#include "engine/rules/shapes.h"

enum {
    MAX_GROUP_MEMBERS = 256
};

static bool is_terminal(const struct rf_term *word)
{
    return rf_after_listed(word->start, "pts/ tty") &&
           rf_is(word->end[*word->end == '/'], RF_DIGIT);
}

/* "ann   pts/0" as who and last print it, and "(to root) ann on pts/0" as su does. */
static const char *terminal_user_end(const struct rf_scan *scan, const char *terminal)
{
    const char *end = rf_skip_back(scan, terminal, RF_BLANK, RF_MAX_LOGIN_BYTES);
    bool is_su = end - scan->start > 3 && rf_after(end - 3, " on ");
    end -= is_su ? 3 : 0;
    const char *start = rf_skip_back(scan, end, RF_DOTTED, RF_MAX_LOGIN_BYTES);
    return end < terminal && (is_su ? rf_behind(scan, start, 2) == ')' : start == scan->start)
               ? end
               : NULL;
}

static const char *bracketed_end(const struct rf_scan *scan, const char *after)
{
    return rf_behind(scan, after, 1) == ']' ? after - 1 : NULL;
}

/* Where the message starts after a program's name in a system log, or NULL. */
static const char *skip_process(const char *at)
{
    if (*at == '[')
        at = rf_after(rf_skip(at + 1, RF_DIGIT, 10), "]");
    return at && *at == ':' ? rf_skip_blanks(at + 1) : NULL;
}

/* "+ pts/0 ann:root" */
static void take_switch(struct rf_scan *scan, const char *terminal)
{
    const char *start = rf_skip_blanks(rf_skip(terminal, RF_VISIBLE, RF_MAX_LOGIN_BYTES)),
               *end = rf_skip_login(start);
    if (*end == ':') {
        rf_take_login(scan, start, end);
        rf_take_login(scan, end + 1, rf_skip_login(end + 1));
    }
}

/* "sudo: ann : ", "pkexec: ann: ", "crontab: (ann) ", with or without a process id. */
static void find_after_program(struct rf_scan *scan, const struct rf_term *word)
{
    const char *start = skip_process(word->end);
    if (!start)
        return;
    const char *end = rf_skip_login(start + (*start == '('));
    if (rf_is_listed(word->start, word->end, "su") && rf_is_one_of(*start, "+-") && start[1] == ' ')
        take_switch(scan, start + 2);
    else if (rf_is_listed(word->start, word->end, "sudo pkexec") &&
             (rf_after(end, " : ") || rf_after(end, ": executing")))
        rf_take_login(scan, start, end);
    else if (rf_is_listed(word->start, word->end, "crontab") && *start == '(' && *end == ')')
        rf_take_login(scan, start + 1, end);
}

/* CN=ann in a certificate or a directory, which also names hosts and groups so. */
static void take_common_name(struct rf_scan *scan, const char *start)
{
    const char *end = rf_skip_login(start);
    bool is_of_people = rf_after_listed(end, ",ou=people ,ou=users ,cn=users ,ou=staff");
    bool may_be_other =
        rf_count(start, end, RF_DASH | RF_DIGIT) || rf_count(start, end, RF_DOT) > 1 ||
        rf_ends_with_listed(start, end, ".com .org .net .io .local .lan .internal") ||
        rf_after_listed(end,
                        ",ou=group ,cn=group ,ou=role ,ou=host ,ou=computer ,cn=config ,cn=schema");
    if (rf_is_unknown_login(start, end) && !rf_is_one_of(*end, "@(") &&
        (is_of_people || !may_be_other) && !(rf_traits_of(start, end) & RF_TRAIT_ORGANISATION))
        rf_take_login(scan, start, end);
}

static void find_before(struct rf_scan *scan, const struct rf_term *word)
{
    const char *end = NULL;
    if (rf_after_listed(word->start, "uid= hier_") && /* "ann(uid=", and Squid's "ann HIER_" */
        rf_behind(scan, word->start, 1) == (*word->end == '=' ? '(' : ' '))
        end = word->start - 1;
    else if (rf_after_listed(word->start, "tty= pwd=") && rf_behind(scan, word->start, 2) == ':' &&
             rf_behind(scan, word->start, 3) == ' ')
        end = word->start - 3;
    else if (is_terminal(word))
        end = terminal_user_end(scan, word->start);
    else if (rf_behind(scan, word->start, 2) == ')'
                 ? rf_after(word->start, "cmd (") != NULL
                 : rf_behind(scan, word->start, 2) == '\'' && rf_follows(scan, word->end, "group"))
        end = word->start - 2;
    else if (rf_after(word->start, "login: client ")) /* vsftpd: [ann] OK LOGIN: Client */
        end = bracketed_end(scan, rf_skip_back(scan, word->start, RF_UPPER | RF_BLANK, 6));
    if (end)
        rf_take_login(scan, rf_skip_back(scan, end, RF_DOTTED, RF_MAX_LOGIN_BYTES), end);
}

static void find_after(struct rf_scan *scan, const struct rf_term *word)
{
    static const struct {
        const char *before, *after;
    } frames[] = {
        {"imap(", ")"},
        {"pop3(", ")"},
        {"lda(", ")"},
        {"lmtp(", ")<"},
        {"acct=\"", "\""},
        {"auid=\"", "\""},                     /* auditd */
        {"userid=", "("},                      /* Slurm */
        {"pam(", ","},                         /* Dovecot */
        {"user ", ": login "},                 /* ProFTPD */
        {"user ", ": authentication failure"}, /* Apache */
        {"role \"", "\" does not exist"},      /* PostgreSQL */
    };
    for (size_t i = 0; i < sizeof frames / sizeof *frames; i++) {
        const char *start = rf_after(word->start, frames[i].before);
        if (start && rf_after(rf_skip_login(start), frames[i].after))
            rf_take_login(scan, start, rf_skip_login(start));
    }
    const char *host = rf_after(word->start, "authenticating to "), /* ssh -v */
        *login = host ? rf_after(rf_skip(host, RF_VISIBLE, RF_MAX_VALUE_BYTES), " as '") : NULL;
    if (login)
        rf_take_login(scan, login, rf_skip_login(login));
    if (rf_after(word->start, "uid=") && rf_is(word->end[1], RF_DIGIT)) { /* uid=1000(ann) */
        const char *open = rf_skip(word->end + 1, RF_DIGIT, 10);
        if (*open == '(')
            rf_take_login(scan, open + 1, rf_skip_login(open + 1));
    }
}

/* "ann logged in", as a log's message but not in a sentence. */
static void find_subject(struct rf_scan *scan, const struct rf_term *verb)
{
    const char *end = rf_skip_back(scan, verb->start, RF_BLANK, 1),
               *start = rf_skip_back(scan, end, RF_DOTTED, RF_MAX_LOGIN_BYTES);
    const char *before = rf_skip_back(scan, start, RF_BLANK, 4);
    if (before < start && rf_is_one_of(*rf_skip_blanks(verb->end), "f(\n") &&
        rf_is_unknown_login(start, end) &&
        (rf_is(rf_behind(scan, before, 1), RF_DIGIT) || rf_follows(scan, before, "info : ] -")))
        rf_take_login(scan, start, end);
}

void rf_find_login_beside_word(struct rf_scan *scan, const struct rf_term *word)
{
    find_before(scan, word);
    find_after(scan, word);
    find_after_program(scan, word);
    const char *name = rf_after(word->start, "cn") == word->end
                           ? rf_after(rf_skip(word->end, RF_BLANK, 1), "=")
                           : NULL;
    if (name)
        take_common_name(scan, name + (*name == ' '));
    else if (rf_after(word->start, "logged"))
        find_subject(scan, word);
}

void rf_find_local_recipient(struct rf_scan *scan, const char *sign)
{
    const char *end = rf_skip_login(sign + 1);
    if (*end == '>' && rf_follows(scan, sign, "from= to="))
        rf_take_login(scan, sign + 1, end);
}

void rf_find_console_login(struct rf_scan *scan, const struct rf_term *word)
{
    if (!rf_all(word->start, word->end, RF_UPPER) || *word->end != ' ')
        return;
    const char *from = rf_skip_back(scan, word->start, RF_VISIBLE | RF_BLANK, RF_MAX_LOGIN_BYTES);
    const char *start = word->end + 1 + (word->end[1] == '\'');
    if (rf_is(*start, RF_LOWER) && memmem(from, word->start - from, "LOGIN ", strlen("LOGIN ")))
        rf_take_login(scan, start, rf_skip_login(start));
}

void rf_find_domain_login(struct rf_scan *scan, const char *sign)
{
    const char *domain = rf_skip_back(scan, sign, RF_UPPER | RF_DIGIT | RF_DASH, 16);
    const char *start = sign + 1 + (sign[1] == '\\'), *end = rf_skip_login(start);
    bool may_be_escape =
        start == sign + 1 && rf_is_one_of(*start, "nrt") && rf_traits_of(start + 1, end);
    if (sign - domain >= 3 && rf_is(*domain, RF_UPPER) &&
        rf_is_one_of(rf_behind(scan, domain, 1), " \t\n'(=[") &&
        rf_all(start, start + 3, RF_LOWER | RF_DOT) && *end != '\\' && !may_be_escape)
        rf_take_login(scan, start, end);
}

/* A line of /etc/passwd, or of /etc/group with its members. */
static void take_account(struct rf_scan *scan, const char *name_end, const char *id)
{
    const char *at = rf_skip(id, RF_DIGIT, 10);
    if (at - id >= 4) /* people's numbers start at 1000 */
        rf_take_login(scan, scan->start, name_end);
    for (int count = 0; count < MAX_GROUP_MEMBERS && *at == (count ? ',' : ':'); count++) {
        const char *member = at + 1;
        at = rf_skip_login(member);
        rf_take_login(scan, member, at);
    }
}

static bool is_sudo_rule(const char *at)
{
    return rf_after(at, "all=(") || rf_after(at, "all=nopasswd:");
}

void rf_find_listed_login(struct rf_scan *scan)
{
    const char *start = scan->start, *end = rf_skip(start, RF_DOTTED, RF_MAX_LOGIN_BYTES),
               *id = rf_after(end, ":x:");
    if (id && rf_is(*id, RF_DIGIT)) {
        take_account(scan, end, id);
    } else if (rf_is(*start, RF_LOWER) && rf_is(*end, RF_BLANK) &&
               (rf_shape_process(end) || is_sudo_rule(rf_skip_blanks(end)))) {
        rf_take_login(scan, start, end);
    } else if (end - start >= 10 && rf_is_one_of(*start, "-dl") &&
               rf_after_listed(start + 1, "rw r-")) {
        const char *links = rf_skip_blanks(rf_skip(end, RF_SYMBOL, 1));
        const char *owner = rf_skip_blanks(rf_skip(links, RF_DIGIT, 6)),
                   *owner_end = rf_skip_login(owner);
        const char *group = rf_skip_blanks(owner_end);
        if (rf_is(*links, RF_DIGIT) && rf_take_login(scan, owner, owner_end) &&
            strncmp(owner, group, owner_end - owner) == 0)
            rf_take_login(scan, group, rf_skip_login(group));
    }
}

void rf_find_login_beside_address(struct rf_scan *scan, const char *address,
                                  const char *address_end)
{
    const char *start = rf_after(address_end, " - "), *end = start ? rf_skip_login(start) : NULL;
    if (end && rf_after(end, " [") && rf_is(end[2], RF_DIGIT)) { /* a web server's access log */
        rf_take_login(scan, start, end);
        return;
    }
    /* OpenVPN writes "ann/192.0.2.7:1194 MULTI: " and "192.0.2.7:1194 [ann] Peer". */
    const char *port_end = *address_end == ':' ? rf_skip(address_end + 1, RF_DIGIT, 5) : NULL;
    if (!port_end || *port_end != ' ')
        return;
    if (port_end[1] == '[' && rf_after(end = rf_skip_login(port_end + 2), "] peer "))
        rf_take_login(scan, port_end + 2, end);
    if (rf_behind(scan, address, 1) != '/' || !rf_all(port_end + 1, port_end + 4, RF_UPPER))
        return;
    start = rf_skip_back(scan, address - 1, RF_DOTTED, RF_MAX_LOGIN_BYTES);
    if (rf_behind(scan, start, 1) == ' ' &&
        rf_after_listed(port_end + 1, "multi push: sent tls: sigterm sigusr"))
        rf_take_login(scan, start, address - 1);
}
