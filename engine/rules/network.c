#include "engine/rules/network.h"

#include "engine/rules/shapes.h"

#include <arpa/inet.h>

/* The end of four octets with `joiner` between them, or NULL. Without one, each has three digits.
 */
static const char *read_octets(const char *at, char joiner, uint32_t *address)
{
    *address = 0;
    for (int index = 0; index < 4; index++) {
        if (index && joiner == '.' && rf_after(at, "[.]")) /* as threat reports disarm it */
            at += 3;
        else if (index && joiner && *at++ != joiner)
            return NULL;
        const char *start = at;
        unsigned octet = 0;
        for (; rf_is(*at, RF_DIGIT) && at - start < (joiner ? 4 : 3); at++)
            octet = 10 * octet + (*at - '0');
        if (at == start || at - start > 3 || octet > 255)
            return NULL;
        *address = *address << 8 | octet;
    }
    return at;
}

/* Loopback, "this network", multicast groups and masks are the same on every machine. */
static bool identifies_nobody(uint32_t address)
{
    return address >> 24 == 127 || address >> 24 == 0 || address >> 24 >= 224;
}

/* A Debian package's relation, with or without an epoch: (>= 2:1.4.99.1) */
static bool is_in_relation(const struct rf_scan *scan, const char *at)
{
    bool has_epoch = rf_behind(scan, at, 1) == ':' && rf_is(rf_behind(scan, at, 2), RF_DIGIT);
    const char *blank = has_epoch ? at - 2 : at;
    return rf_behind(scan, blank, 1) == ' ' && rf_follows(scan, blank - 1, "(>= (<= (<< (>> (=");
}

static bool is_version(const struct rf_scan *scan, const char *at, const char *end,
                       uint32_t address)
{
    char before = rf_behind(scan, at, 1);
    if (scan->cue.field == RF_FIELD_VERSION || (before == ':' && rf_follows(scan, at, ".jar:")))
        return true;
    if (*end == ':' && rf_is(end[1], RF_DIGIT))
        return false;
    bool is_private = address >> 24 == 10 || address >> 16 == 0xc0a8 || address >> 20 == 0xac1;
    if (before == '/' && rf_is(rf_behind(scan, at, 2), RF_LETTER)) { /* Chrome/120.0.0.0 */
        const char *product = rf_skip_back(scan, at - 1, RF_SLUG, 32);
        if (rf_is(*product, RF_UPPER) && rf_behind(scan, product, 1) != '/' && !is_private &&
            (address & 0xff0000) < 0x0a0000)
            return true;
    }
    bool follows_cue = rf_previous_traits(scan, at, 4) & RF_TRAIT_NETWORK;
    if (scan->in_comment && !is_private && !follows_cue && (address & 0xc0e0e0c0) == 0)
        return true;
    if (!is_private && !follows_cue && (address & 0xe0e0f0ff) == 0 && *end != '/')
        return true; /* no host's address ends in zero */
    if (scan->about_versions && !is_private && (address & 0xff) == 0 && *end != '/')
        return true;
    bool is_requirement =
        (before == '=' && rf_is_one_of(rf_behind(scan, at, 2), "=<>~")) || is_in_relation(scan, at);
    if (address >> 24 >= 20 || is_private)
        return is_requirement && !is_private;
    /* Few addresses have so low a first octet, and most versions do. */
    if (rf_is_one_of(before, "-_") || is_requirement ||
        (rf_is_one_of(*end, "-+~_") && rf_is(end[1], RF_ALNUM)))
        return true;
    bool is_small = (address & 0xf0e0c000) == 0;
    bool is_familiar = address == (address & 0xff) * 0x01010101 || address >> 16 == 0x0808 ||
                       address >> 8 == 0x010203;
    bool is_marked = follows_cue || is_familiar || before == '[' || rf_follows(scan, at, "ip=");
    return is_small && (scan->about_versions || !is_marked);
}

/* ip-10-0-0-5, 203-0-113-9.dsl.example.net */
static bool is_in_host_name(const struct rf_scan *scan, const char *at, const char *end)
{
    if (rf_follows(scan, at, "ip- ec2- host- ip"))
        return true;
    const char *label_end = rf_skip(end, RF_SLUG, 32),
               *next_end = rf_skip(label_end + (*label_end == '.'), RF_SLUG, 64);
    return *label_end == '.' && *next_end == '.' && rf_count(label_end, next_end, RF_LETTER) &&
           rf_is(next_end[1], RF_ALNUM) &&
           !rf_is_listed(label_end + 1, next_end, "log tar txt csv json sql");
}

bool rf_find_ipv4(struct rf_scan *scan, const char *at)
{
    const char *digits_end = rf_skip(at, RF_DIGIT, 13);
    char joiner = digits_end - at == 12 ? '\0' : *digits_end;
    if (joiner == '[')
        joiner = '.';
    uint32_t address;
    const char *end = digits_end - at == 12 || rf_is(joiner, RF_DOT | RF_DASH)
                          ? read_octets(at, joiner, &address)
                          : NULL;
    if (!end || (rf_behind(scan, at, 1) == joiner && rf_is(rf_behind(scan, at, 2), RF_DIGIT) &&
                 joiner == '.'))
        return false;
    bool is_glued =
        rf_is(rf_behind(scan, at, 1), RF_LETTER | RF_DASH) || rf_is(*end, RF_LETTER | RF_DOT);
    bool in_host_name = (joiner != '.' || is_glued) && is_in_host_name(scan, at, end);
    bool is_in_code = (rf_is(rf_behind(scan, at, 1), RF_LETTER) || rf_is(*end, RF_LETTER)) &&
                      !(rf_previous_traits(scan, at, 1) & RF_TRAIT_NETWORK);
    if ((joiner != '.' || is_in_code) && !in_host_name)
        return false;
    if (joiner && *end == joiner && rf_is(end[1], RF_DIGIT)) {
        const char *port_end = rf_skip(end + 1, RF_DIGIT, 6); /* as tcpdump and netstat write it */
        bool has_port = joiner == '.' && port_end - end > (address >> 24 >= 10 ? 2 : 5) &&
                        !scan->in_comment && !(*port_end == '.' && rf_is(port_end[1], RF_DIGIT));
        if (!has_port)
            return false;
    }
    if (identifies_nobody(address) || (!in_host_name && is_version(scan, at, end, address))) {
        rf_spare(scan, at, end);
        rf_pass_over(scan, end);
    } else {
        rf_claim(scan, at, end, RF_CLASS_IP_ADDRESS);
    }
    return true;
}

static bool parse_ipv6(const char *start, const char *end, struct in6_addr *address)
{
    char text[INET6_ADDRSTRLEN];
    if (end - start >= INET6_ADDRSTRLEN || rf_is(*end, RF_IDENTIFIER))
        return false;
    memcpy(text, start, end - start);
    text[end - start] = '\0';
    return inet_pton(AF_INET6, text, address) == 1;
}

bool rf_find_ipv6(struct rf_scan *scan, const char *at)
{
    const char *end = at;
    size_t colons = 0, longest = 0;
    while (end - at < INET6_ADDRSTRLEN + 6 &&
           (rf_is(*end, RF_HEX) || *end == ':' || (*end == '.' && rf_is(end[1], RF_DIGIT)))) {
        const char *group_end = rf_skip(end, RF_HEX, 5);
        colons += *end == ':';
        longest = (size_t)(group_end - end) > longest ? (size_t)(group_end - end) : longest;
        end = group_end + (group_end == end);
    }
    if (colons < 2 || colons > 9 || rf_is(rf_behind(scan, at, 1), RF_IDENTIFIER))
        return false;
    struct in6_addr address;
    /* A port may follow, and then a colon that is punctuation. */
    for (int cuts = 0; !parse_ipv6(at, end, &address); cuts++) {
        end = memrchr(at, ':', end - at);
        if (!end || cuts == 2 || longest < 3)
            return false;
    }
    uint32_t tail = ntohl(address.s6_addr32[3]);
    if (IN6_IS_ADDR_LOOPBACK(&address) || IN6_IS_ADDR_UNSPECIFIED(&address) ||
        (IN6_IS_ADDR_V4MAPPED(&address) && identifies_nobody(tail))) {
        rf_spare(scan, at, end);
        rf_pass_over(scan, end);
        return true;
    }
    /* Scopes and slices in code, and bytes in a dump, have other first groups than addresses do. */
    bool is_allotted = rf_skip(at, RF_HEX, 5) == at + 4 &&
                       (rf_is_one_of(*at, "23") || rf_after_listed(at, "fc fd fe8 fec"));
    if (!is_allotted && !IN6_IS_ADDR_V4MAPPED(&address) &&
        !(colons >= 4 && longest >= 3 && rf_count(at, end, RF_DIGIT)))
        return false;
    rf_claim(scan, at, end, RF_CLASS_IP_ADDRESS);
    return true;
}

bool rf_find_mac(struct rf_scan *scan, const char *at)
{
    const char *end = rf_shape_mac(at);
    if (!end || rf_is(*end, RF_ALNUM))
        return false;
    char joiner = rf_is(at[2], RF_HEX) ? '.' : at[2];
    bool goes_on = *end == joiner && rf_skip(end + 1, RF_ALNUM, 3) == end + 3 &&
                   rf_all(end + 1, end + 3, RF_HEX);
    bool began = rf_behind(scan, at, 1) == joiner &&
                 rf_skip_back(scan, at - 1, RF_ALNUM, 3) == at - 3 &&
                 rf_all(at - 3, at - 1, RF_HEX);
    if (scan->cue.field == RF_FIELD_MAC) { /* a firewall logs both ends and the frame type as one */
        for (; *end == ':' && rf_all(end + 1, end + 3, RF_HEX); end += 3)
            continue;
    } else if (goes_on || began || (joiner != ':' && !rf_count(at, end, RF_LETTER))) {
        return false;
    }
    if (rf_is_listed(at, end, "00:00:00:00:00:00 ff:ff:ff:ff:ff:ff")) {
        rf_spare(scan, at, end);
        rf_pass_over(scan, end);
    } else {
        rf_claim(scan, at, end, RF_CLASS_IP_ADDRESS);
    }
    return true;
}
