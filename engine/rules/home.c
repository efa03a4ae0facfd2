#include "engine/rules/home.h"

#include "engine/rules/login.h"

enum {
    MAX_PATH_BYTES = 128
};

static void take_directory(struct rf_scan *scan, const char *start, bool may_have_spaces)
{
    const char *end = rf_skip_login(start);
    if (may_have_spaces && *end == ' ' && *rf_skip_login(end + 1) == '\\')
        end = rf_skip_login(end + 1);
    bool is_file =
        rf_ends_with_listed(start, end, ".html .htm .php .js .css .json .txt .png .jpg .py .aspx");
    if (!is_file && !(rf_traits_of(start, end) & RF_TRAIT_COMMON))
        rf_take_login(scan, start, end);
}

/* Whether the path that holds `at` is a link or a request, and no file's in a project. */
static bool is_in_request(const struct rf_scan *scan, const char *at)
{
    const char *path = rf_skip_back(scan, at, RF_UNQUOTED, MAX_PATH_BYTES);
    return memmem(path, at - path, "://", strlen("://")) ||
           (rf_behind(scan, path, 1) == ' ' && *path == '/' &&
            rf_follows(scan, path - 1, "get head post put patch delete propfind"));
}

/* /users/ann/repos, but not /users/search */
static void take_route(struct rf_scan *scan, const struct rf_term *word, const char *start)
{
    const char *end = rf_skip_login(start);
    bool is_dotted = rf_is_listed(word->start, word->end, "users") && rf_count(start, end, RF_DOT);
    if (rf_is_listed(word->start, word->end, "files") && !rf_follows(scan, word->start, "/dav/"))
        return;
    if (is_dotted || (rf_is_unknown_login(start, end) && is_in_request(scan, word->start)))
        take_directory(scan, start, false);
}

void rf_find_home(struct rf_scan *scan, const struct rf_term *word)
{
    if (rf_after_listed(word->start, "pytest-of- hsperfdata_")) {
        take_directory(scan, word->end + 1, false);
        return;
    }
    /* A hidden share, or one of several disks. */
    const char *end =
        word->end + (*word->end == '$' || (rf_is(*word->end, RF_DIGIT) && *word->start == 'h'));
    char slash = *end;
    if (!rf_is_one_of(slash, "/\\") || rf_behind(scan, word->start, 1) != slash)
        return;
    const char *start = end + 1 + (end[1] == '\\');
    bool is_nested =
        rf_is(rf_behind(scan, word->start, 2), RF_ALNUM) &&
        !rf_follows(scan, word->start, "/usr/ /export/ /var/ /mnt/ /data/ /nfs/ /c/ /u/");
    if (rf_is_listed(word->start, word->end, "mail crontabs")) {
        if (rf_follows(scan, word->start, "/var/ /spool/ /cron/"))
            take_directory(scan, start, false);
        return;
    }
    if (rf_is_listed(word->start, word->end, "media")) { /* /media/ann/VOLUME, and no web path */
        end = rf_skip_login(start);
        if (rf_follows(scan, word->start, "/run/") ||
            (!is_nested && *end == '/' && rf_all(end + 1, end + 3, RF_UPPER | RF_DIGIT) &&
             rf_count(end + 1, end + 3, RF_UPPER)))
            take_directory(scan, start, false);
        return;
    }
    bool is_route =
        rf_is_listed(word->start, word->end, "user u profile profiles people members files") ||
        (rf_after(word->start, "users") && *word->start == 'u' && slash == '/');
    if (is_route)
        take_route(scan, word, start);
    else if (rf_is_listed(word->start, word->end, "scratch")
                 ? !is_nested && rf_is_unknown_login(start, rf_skip_login(start))
                 : !is_nested || *word->start == 'U' || slash == '\\')
        take_directory(scan, start, slash == '\\');
}

void rf_find_tilde_home(struct rf_scan *scan, const char *sign)
{
    if (rf_is(sign[1], RF_LOWER) && rf_is_one_of(rf_behind(scan, sign, 1), "/ \n\"'=") &&
        *rf_skip_login(sign + 1) == '/')
        take_directory(scan, sign + 1, false);
}
