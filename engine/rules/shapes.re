#include "engine/rules/shapes.h"

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = at;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;

    d = [0-9];
    x = [0-9a-fA-F];
    A = [A-Z];
    gap = [ -];
    year = ("19" | "20") d d;
    mm = "0" [1-9] | "1" [0-2];
    dd = "0" [1-9] | [12] d | "3" [01];
    month = mm | [1-9];
    day = dd | [1-9];
*/

const char *rf_shape_time(const char *at)
{
    const char *marker;
    /*!re2c
        fraction = [.,:] d{1,9};
        zone = "Z" | " "? [+-] [01] d ":"? [034] [05];
        clock = [0-2]? d ":" [0-5]? d ":" [0-6]? d fraction? zone?;
        dashed_clock = [0-2] d [.-] [0-5] d [.-] [0-6] d fraction?;
        date = year [-/.] month [-/.] day | day [-/.] day [-/.] year;

        clock | date | date [T _:-] (clock | dashed_clock | [0-2] d ":" [0-5] d zone?) |
        year mm dd [T_-] clock | (year | [0-3] d) mm dd [T _-] [0-2] d [0-5] d [0-5] d "Z"? |
        year mm dd [0-2] d [0-5] d [0-5] d { return at; }
        * { return NULL; }
    */
}

const char *rf_shape_uuid(const char *at)
{
    const char *marker;
    /*!re2c
        x{8} ("-" x{4}){3} "-" x{12} { return at; }
        * { return NULL; }
    */
}

const char *rf_shape_integrity(const char *at)
{
    const char *marker;
    /*!re2c
        "SHA256:" [0-9A-Za-z+/]{43} { return at; }
        b = [0-9A-Za-z+/];

        "sha1-" b{27} "=" | ("sha256-" | "h1:") b{43} "=" | "sha384-" b{64} |
        "sha512-" b{86} "==" { return at; }
        * { return NULL; }
    */
}

const char *rf_shape_shell(const char *at)
{
    const char *marker;
    /*!re2c
        ("/usr" "/local"?)? "/" "s"? "bin/"
        (("ba" | "da" | "fi" | "tc" | [ackz])? "sh" | "nologin" | "false") { return at; }
        * { return NULL; }
    */
}

const char *rf_shape_byte_dump(const char *at)
{
    const char *marker;
    /*!re2c
        x{2} (" "{1,2} x{2}){3,31} { return at; }
        * { return NULL; }
    */
}

const char *rf_shape_mac(const char *at)
{
    const char *marker;
    /*!re2c
        x{2} (":" x{2}){5} | x{2} ("-" x{2}){5} | x{2} ("_" x{2}){5} |
        x{4} ("." x{4}){2} { return at; }
        * { return NULL; }
    */
}

const char *rf_shape_phone(const char *at)
{
    const char *marker;
    /*!re2c
        area = [2-9] d d;
        america = ("1" [ .-]? | "001-")? "(" d{3} ")" gap? d{3} [ .-]? d{4} |
            ("1" gap | "001-")? (d{3} "-" d{3} "-" | area [ /] d{3} gap | area "-" d{3} " ") d{4} |
            "1."? area "." d{3} "." d{4};
        trunk = "0" [1-9] d{1,3} gap d{3,4} gap d{3,4} | "0" [1-9] gap d{4} gap d{4} |
            "0" [1-9] d{2,3} [ /] d{6,8} | "0" [1-9] d [ /] d{7,8} | "06" gap d{8} |
            "0" [1-9] d{1,3} ("/" | " / " | " ") d{3,7} gap d{2,5} |
            "0" [1-9] d{1,2} " / " d{6,8} | "0" [1-9] d{1,2} [ /-] d{3} " " d{2} " " d{2} |
            "(0" d{1,4} ")" gap? d{2,4} (gap? d{2,4}){1,2};
        france = "0" [1-9] ((" " d d){4} | ("." d d){4} | ("-" d d){4});
        spain = [6-9] d d " " d d " " d d " " d d | "9" d " " d{3} " " d d " " d d;
        brazil = "(" [1-9] d ")" " "? d{4,5} gap d{4};
        russia = "8" gap? ("(" d{3} ")" | [3489] d d gap) gap? d{3} gap d d gap d d;
        china = "1" [3-9] d gap d{4} gap d{4};
        india_mobile = "0"? [7-9] d{4} " " d{5};

        america | trunk | france | spain | brazil | russia | china | india_mobile { return at; }
        * { return NULL; }
    */
}

const char *rf_shape_process(const char *at)
{
    const char *marker;
    /*!re2c
        count = " "{1,16} d{1,9};
        share = " "{1,4} d{1,3} "." d;
        terminal = " "{1,8} ("?" | "pts/" | "tty");

        count share share count count terminal | count count count " " [0-9A-Za-z:]{4,5} terminal { return at; }
        * { return NULL; }
    */
}

const char *rf_shape_card(const char *at)
{
    const char *marker;
    /*!re2c
        space = [ .-] | "  " | " - ";

        [1-6] d{12,18} | [1-6] d{3} space d{6} space d{4,5} |
        [1-6] d{3} (space d{4}){2} space d{1,4} { return at; }
        * { return NULL; }
    */
}

const char *rf_shape_postcode(const char *at)
{
    const char *marker;
    /*!re2c
        [A-PR-UWYZ] [A-HK-Y]? d [0-9A-HJKMNPR-Y]? " " d [ABD-HJLNP-UW-Z]{2} |
        [ABCEGHJ-NPRSTVXY] d A " " d A d { return at; }
        * { return NULL; }
    */
}

const char *rf_shape_token_prefix(const char *at)
{
    const char *marker;
    /*!re2c
        cloud = "AKIA" | "ASIA" | "ABIA" | "ACCA" | "LTAI" | "AIza" | "ya29." | "GOCSPX-" | "1//0" |
            "do" [opr] "_v1_" | "hv" [sbr] "." | "dapi" | "dp." ("pt" | "st" | "ct") "." | "tskey-" |
            "pscale_" ("tkn" | "pw" | "oauth") "_" | "sbp_" | "sb_secret_" | "nfp_" | "fo1_" | "HRKU-";
        code = "gh" [pousr] "_" | "github_pat_" | "gl" ("pat" | "ptt" | "rt" | "dt" | "cbt" | "oas") "-" |
            "npm_" | "pypi-Ag" | "rubygems_" | "dckr_pat_" | "ATATT" | "ATBB" | "AKCp" | "sq" [apu] "_" |
            "lin_api_" | "ntn_" | "figd_" | "PMAK-" | "gl" ("sa" | "c") "_" | "sntry" [su] "_" | "NRAK-" |
            "pul-" | "bkua_" | "CCIPAT_";
        payment = [sr] "k_" ("live" | "test" | "prod") "_" | "whsec_" | "sq0" ("atp" | "csp") "-" |
            "shp" ("at" | "ca" | "pa" | "ss") "_";
        messaging = "xox" [abeoprs] "-" | "xapp-" | "SG." | "xkeysib-" | "EAA" [A-Z] | "pat-" ("na" | "eu") d "-";
        inference = "sk-" | "hf_" | "gsk_" | "r8_" | "pplx-" | "xai-" | "nvapi-";

        cloud | code | payment | messaging | inference | "AGE-SECRET-KEY-" | "eyJ" |
        d{8,10} ":AA" { return at; }
        * { return NULL; }
    */
}

const char *rf_shape_token(const char *at)
{
    const char *marker;
    /*!re2c
        h = [0-9a-f];
        w = [0-9A-Za-z];
        u = w | [_-];
        twilio = "SK" h{32};
        mailgun = "key-" h{32};
        mailchimp = h{32} "-us" d{1,2};
        discord = [MNO] w{23,27} "." u{6} "." u{27,40};
        entra = w{3} [78] "Q~" (u | [.~]){31,34};
        airtable = "pat" w{14} "." h{64};
        terraform = w{14} ".atlasv1." u{40,90};
        postgres = "md5" h{32};

        twilio | mailgun | mailchimp | discord | entra | airtable | terraform | postgres { return at; }
        * { return NULL; }
    */
}

const char *rf_shape_lone_key(const char *at)
{
    const char *marker;
    /*!re2c
        [A-Z2-7]{16} | [A-Z2-7]{26} | [A-Z2-7]{32} | [0-9A-Za-z+/_-]{43} "=" { return at; }
        * { return NULL; }
    */
}

const char *rf_shape_password_hash(const char *at)
{
    const char *marker;
    /*!re2c
        crypt = [1567yPHS] | "2" [abxy]? | "gy" | "apr1" | "sha1" | "md5" | "scrypt" | "bcrypt-sha256" |
            "argon2" ("i" | "d" | "id") | "pbkdf2" ("-sha" d{1,3})?;

        "$" crypt "$" | "{" ("S"? ("SHA" d{0,3} | "MD5") | "CRYPT" | "PBKDF2") "}" |
        "pbkdf2" [_:] "sha" d{1,3} [$:] | "scrypt:" d | "SCRAM-SHA-256$" { return at; }
        * { return NULL; }
    */
}

const char *rf_shape_profile_path(const char *at)
{
    const char *marker;
    /*!re2c
        'linkedin.com/' ('in/' | 'pub/') | 'facebook.com/' ('profile.php' | 'people/') |
        'reddit.com/' ('u/' | 'user/') | 'youtube.com/' ('@' | 'user/') | 'tiktok.com/@' |
        'medium.com/@' | 'threads.net/@' | 'mastodon.social/@' | 'bsky.app/profile/' |
        'stackoverflow.com/users/' | 'orcid.org/0' | 'xing.com/profile/' |
        'researchgate.net/profile/' | 'flickr.com/people/' | 'weibo.com/u/' | 'zhihu.com/people/' |
        'wa.me/' | 'paypal.me/' | 'about.me/' | 'linktr.ee/' | 'keybase.io/' | 'calendly.com/' |
        'venmo.com/' { return at; }
        * { return NULL; }
    */
}

const char *rf_shape_social_site(const char *at)
{
    const char *marker;
    /*!re2c
        ('github' | 'gitlab' | 'twitter' | 'x' | 'facebook' | 'fb' | 'instagram' | 'vk' |
         'pinterest' | 'soundcloud' | 'dribbble') '.com/' |
        't.me/' | 'twitch.tv/' | 'behance.net/' { return at; }
        * { return NULL; }
    */
}

const char *rf_shape_hook_path(const char *at)
{
    const char *marker;
    /*!re2c
        'slack.com/' ('services/' | 'workflows/') | 'discord' 'app'? '.com/api/webhooks/' |
        'office.com/webhookb2/' { return at; }
        * { return NULL; }
    */
}

static enum rf_id_scheme matched(enum rf_id_scheme scheme, const char *at, const char **end)
{
    *end = at;
    return scheme;
}

enum rf_id_scheme rf_shape_national_id(const char *at, const char **end)
{
    const char *marker;
    /*!re2c
        s = " "?;
        mexico = A{4} d d mm dd [HM] A{5} [0-9A-Z] d;
        korea = d d mm dd "-" [1-4] d{6};
        singapore = [STFG] d{7} A;
        india = A{3} "P" A d{4} A;
        belgium = d d "." mm "." dd "-" d{3} "." d d;
        germany = d d " " dd mm d d " " A " " d{3};

        d{3} "-" d d "-" d{4} | d{3} " " d d " " d{4} { return matched(RF_ID_US_SSN, at, end); }
        [A-CEGHJ-PR-TW-Z] [A-CEGHJ-NPR-TW-Z] (s d d){3} s [A-D] { return matched(RF_ID_UK_NINO, at, end); }
        [4679] d d " " d{3} " " d{4} { return matched(RF_ID_UK_NHS, at, end); }
        d{3} "-" d{3} "-" d{3} { return matched(RF_ID_CA_SIN, at, end); }
        (d{8} | d d "." d{3} "." d{3} | [XYZ] "-"? d{7}) "-"? A { return matched(RF_ID_ES_DNI, at, end); }
        [12] s d d s mm s d d s d{3} s d{3} s d d { return matched(RF_ID_FR_NIR, at, end); }
        A{6} d d [A-EHLMPRST] d d A d{3} A { return matched(RF_ID_IT_FISCAL, at, end); }
        d{3} "." d{3} "." d{3} "-" d d { return matched(RF_ID_BR_CPF, at, end); }
        (year | d d) mm dd [-+] d{4} { return matched(RF_ID_SE_PERSONAL, at, end); }
        dd mm d d [-A] d{3} [A-Y] | dd mm d d "A" d{4} { return matched(RF_ID_FI_PERSONAL, at, end); }
        "756." d{4} "." d{4} "." d d { return matched(RF_ID_CH_AHV, at, end); }
        d{3} "-" d{3} "-" d{3} gap d d { return matched(RF_ID_RU_SNILS, at, end); }
        [1-8] d{5} year mm dd d{3} [0-9Xx] { return matched(RF_ID_CN_RESIDENT, at, end); }
        [2-9] d{3} " " d{4} " " d{4} { return matched(RF_ID_IN_AADHAAR, at, end); }
        dd mm d d " " d{5} { return matched(RF_ID_NO_BIRTH, at, end); }
        d d (mm | "2" [1-9] | "3" [0-2]) dd d{5} { return matched(RF_ID_PL_PESEL, at, end); }
        d{1,2} "." d{3} "." d{3} "-" [0-9k] { return matched(RF_ID_CL_RUT, at, end); }
        mexico | korea | singapore | india | belgium | germany { return matched(RF_ID_DISTINCT, at, end); }
        * { return RF_ID_NONE; }
    */
}
