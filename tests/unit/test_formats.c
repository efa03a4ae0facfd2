/* What each format makes of small files. The model is silent, so the results are exact. */
#include "tests/support/redaction.h"
#include "tests/support/test.h"

#include <string.h>

struct sample {
    const char *source, *expected; /* NULL: unchanged */
};

static void check_in(enum rf_style style, const char *format, const struct sample *samples,
                     size_t count)
{
    struct rf_rig rig;
    size_t failures = 0;
    rf_rig_init(&rig, RF_RIG_SILENT, style, format);
    for (const struct sample *sample = samples; sample < samples + count; sample++) {
        struct rf_redaction result =
            rf_redaction_of_file(&rig, sample->source, strlen(sample->source));
        const char *expected = sample->expected ? sample->expected : sample->source;
        if (result.withheld || strcmp((const char *)result.bytes.bytes, expected) != 0) {
            print_error("expected\n%s\nbut got\n%s\n", expected, result.bytes.bytes);
            failures++;
        }
        rf_redaction_fini(&result);
    }
    rf_rig_fini(&rig);
    assert_int_equal(failures, 0);
}

#define CHECK(samples) check_in(RF_STYLE_LABEL, NULL, samples, COUNT(samples))

static void text_is_decoded(void **state)
{
    (void)state;
    static const struct sample samples[] = {
        {"", NULL},
        {"to ann@example.org\r\nno end", "to [EMAIL]\r\nno end"},
        {"GET /?to=ann%40example.org&x=1", "GET /?to=[EMAIL]&x=1"},
        {"GET /?next=%2Fa%3Fto%3Dann%2540example.org", "GET /?next=%2Fa%3Fto%3D[EMAIL]"},
        {"GET /?password=a%26bcd&x=1", "GET /?password=[SECRET]&x=1"},
        {"GET /?to=ann+tag@example.org&x=1", "GET /?to=[EMAIL]&x=1"},
        {"GET /?tel=%2B1+415+555+0132&x=1", "GET /?tel=[PHONE]&x=1"},
        {"to ann&#64;example&period;org", "to [EMAIL]"},
        {"to ann\\u0040example.org", "to [EMAIL]"},
        {"msg=\"to\\nann@example.org\"", "msg=\"to\\n[EMAIL]\""},
        {"b'\\x16\\x03\\x01\\xff\\xfe\\x80'", NULL},
        {"C:\\temp\\new\\Report.txt", NULL},
        {"\033[1mann\033[0m@example.org\033[K", "\033[1m[EMAIL]\033[0m[EMAIL]\033[K"},
        {"to YW5uLmxlZUBleGFtcGxlLm9yZw==", "to W0VNQUlMXQ=="},
        {"/leave/YW5uLmxlZUBleGFtcGxlLm9y/now", "/leave/W0VNQUlMXSAg/now"},
        {"url(data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAA)",
         "url(data:image/png;base64,W0JJTkFSWV0g)"},
        {"caf\xe9 j\xfcrgen@example.org caf\xe9", "caf\xe9 [EMAIL] caf\xe9"},
        {"sent <password>sesame</password> to it", "sent <password>[SECRET]</password> to it"},
        {"LOG: INSERT INTO t (a, password) VALUES ('x', 'sesame')",
         "LOG: INSERT INTO t (a, password) VALUES ('x', '[SECRET]')"},
        {"<ann@example.org> hello\n", "<[EMAIL]> hello\n"},
        {"Copy that (thanks), it's ann@example.org\n", "Copy that (thanks), it's [EMAIL]\n"},
        {"[1] see ann@example.org\n", "[1] see [EMAIL]\n"},
    };
    CHECK(samples);
}

#define KEY_LINE "MIIEowIBAAKCAQEAx7Zq1w8d9Jk3mN5pQr2sT4uV6wX8yZ0aB1cD2eF3gH4iJ5kL"
#define HEX_KEY "7c1e94b0a35d68f2e4097bc3d15a8f60"
#define ARMOUR(word) "-----" word " RSA PRIVATE KEY-----"

static void private_keys_go_line_by_line(void **state)
{
    (void)state;
    static const struct sample samples[] = {
        {ARMOUR("BEGIN") "\n" KEY_LINE "\nabc=\n" ARMOUR("END") "\nafter\n",
         ARMOUR("BEGIN") "\n[SECRET]\n[SECRET]\n" ARMOUR("END") "\nafter\n"},
        {HEX_KEY "\r\n", "[SECRET]\r\n"},
        {"sums\n" HEX_KEY "\n", "sums\n" HEX_KEY "\n"},
        {"{\"etag\":\"" HEX_KEY "\"}", "{\"etag\":\"" HEX_KEY "\"}"},
        {"10:00:00 " ARMOUR("BEGIN") "\n10:00:00 " KEY_LINE
                                     "\n10:00:00 abcd\n10:00:00 " ARMOUR("END"),
         "10:00:00 " ARMOUR("BEGIN") "\n10:00:00 [SECRET]\n10:00:00 [SECRET]\n10:00:00 " ARMOUR(
             "END")},
        {"{\"a\":\"" ARMOUR("BEGIN") "\\n" KEY_LINE "\\nabcd\\n" ARMOUR("END") "\"}",
         "{\"a\":\"" ARMOUR("BEGIN") "\\n[SECRET]\\n[SECRET]\\n" ARMOUR("END") "\"}"},
    };
    CHECK(samples);
}

static void json_values_go_by_their_keys(void **state)
{
    (void)state;
    static const struct sample samples[] = {
        {"{\n \"password\":\n  \"ses\\\"ame\",\n \"n\": 1\n}",
         "{\n \"password\":\n  \"[SECRET]\",\n \"n\": 1\n}"},
        {"\xef\xbb\xbf{\"phone\":4155550132}", "\xef\xbb\xbf{\"phone\":\"[PHONE]\"}"},
        {"[4111111111111111]", "[\"[CARD]\"]"},
        {"{\"a\":\"[4111111111111111]\"}", "{\"a\":\"[0]\"}"},
        {"<a b=\"[4111111111111111]\"/>", "<a b=\"[0]\"/>"},
        {"id,a\n1,\"[4111111111111111]\"\n", "id,a\n1,\"[0]\"\n"},
        {"{\"a\":-Infinity,\"password\":\n\"sesame\"}",
         "{\"a\":-Infinity,\"password\":\n\"[SECRET]\"}"},
        {"{\"pass\\u0077ord\":[\"sesame\"]}", "{\"pass\\u0077ord\":[\"[SECRET]\"]}"},
        {"{\"a\":\"{\\\"password\\\":\\\"sesame\\\",\\\"phone\\\":4155550132}\"}",
         "{\"a\":\"{\\\"password\\\":\\\"[SECRET]\\\",\\\"phone\\\":0}\"}"},
        {"10:00:00 got {\"password\":\"sesame\"} from ann@example.org",
         "10:00:00 got {\"password\":\"[SECRET]\"} from [EMAIL]"},
        {"{\"a@example.org\":1,\"b@example.org\":2}", "{\"[EMAIL:1]\":1,\"[EMAIL:2]\":2}"},
        {"{\"name\":\"sunny "
         "day\",\"id\":4,\"email\":\"\",\"dob\":\"1990-01-01\"}\n{\"name\":\"blue cup\",\"id\":5}",
         "{\"name\":\"[PERSON]\",\"id\":4,\"email\":\"\",\"dob\":\"[DATE_OF_BIRTH]\"}\n{\"name\":"
         "\"blue cup\",\"id\":5}"},
        {"{\n \"name\": \"欧阳修远\",\n \"email\": \"a@example.org\"\n}",
         "{\n \"name\": \"[PERSON]\",\n \"email\": \"[EMAIL]\"\n}"},
        {"{\"name\":\"tiny parser\",\"author\":{\"email\":\"a@example.org\"}}",
         "{\"name\":\"tiny parser\",\"author\":{\"email\":\"[EMAIL]\"}}"},
        {"[{\"name\":\"password\",\"value\":\"sesame\"},{\"name\":\"mode\",\"value\":\"fast\"}]",
         "[{\"name\":\"password\",\"value\":\"[SECRET]\"},{\"name\":\"mode\",\"value\":\"fast\"}]"},
        {"{\"value\":\"sesame\",\"key\":\"password\"}",
         "{\"value\":\"[SECRET]\",\"key\":\"password\"}"},
        {"[{\n\"value\":\"sesame\",\n\"key\":\"password\"\n}]",
         "[{\n\"value\":\"[SECRET]\",\n\"key\":\"password\"\n}]"},
        {"[{\"value\":\"fast\"},{\"key\":\"password\"}]", NULL},
        {"{\"password\":{\"S\":\"sesame\"}}", "{\"password\":{\"S\":\"[SECRET]\"}}"},
        {"[\"run\",\"--password\",\"sesame\",\"fast\"]",
         "[\"run\",\"--password\",\"[SECRET]\",\"fast\"]"},
        {"{\"a\":1,\"password\": s3same, oops ann@example.org",
         "{\"a\":1,\"password\": [SECRET], oops [EMAIL]"},
        {"{\"a\":\"cut\n{\"password\":\"sesame\"}\n",
         "{\"a\":\"cut\n{\"password\":\"[SECRET]\"}\n"},
    };
    CHECK(samples);
}

static void cells_go_by_their_columns(void **state)
{
    (void)state;
    static const struct sample samples[] = {
        {"id,password\n1,sesame\n2,\"a,\"\"b\"\n", "id,password\n1,[SECRET]\n2,\"[SECRET]\"\n"},
        {"\xef\xbb\xbf\"PASSWORD\";\"Id\"\r\n\r\n;\r\nsesame;1,5\r\n",
         "\xef\xbb\xbf\"PASSWORD\";\"Id\"\r\n\r\n;\r\n[SECRET];1,5\r\n"},
        {"Export\t\t\nUser\tadmin\t\n\nid\tnote\tpassword\n1\ta, b\tsesame",
         "Export\t\t\nUser\tadmin\t\n\nid\tnote\tpassword\n1\ta, b\t[SECRET]"},
        {"note,password\n\"a\nb\",sesame\n", "note,password\n\"a\nb\",[SECRET]\n"},
        {"id, password, email\n1, sesame, x\n", "id, password, email\n1, [SECRET], x\n"},
        {"id,password,note\n1,sesame,x\n2,short\n", "id,password,note\n1,[SECRET],x\n2,[SECRET]\n"},
        {"id,note,password\n1,\"open,x\n2,b,sesame\n",
         "id,note,password\n1,\"open,x\n2,b,[SECRET]\n"},
        {"1,password=a1b2,3\n2,ann@example.org,4\n", "1,password=[SECRET],[SECRET]\n2,[EMAIL],4\n"},
        {"setting,value\nmode,fast\npassword,sesame\n",
         "setting,value\nmode,fast\npassword,[SECRET]\n"},
        {"mail,password\n\"x\nContent-Type: text/plain\n\",sesame\n",
         "mail,password\n\"x\nContent-Type: text/plain\n\",[SECRET]\n"},
        {"Password\nsesame\nPhone\nnone\nStatus\nopen\n",
         "Password\n[SECRET]\nPhone\nnone\nStatus\nopen\n"},
        {"password\nsesame\nopen\n", "password\n[SECRET]\n[SECRET]\n"},
        {"See:\n| id | password |\n|--|--|\n| 1 | sesame |\n\nA | b | c | d\n",
         "See:\n| id | password |\n|--|--|\n| 1 | [SECRET] |\n\nA | b | c | d\n"},
        {"|password \n|x\n", NULL},
        {"Send your password, then wait\nfor a while, or two\n", NULL},
    };
    CHECK(samples);
}

static void settings_go_by_what_is_above_them(void **state)
{
    (void)state;
    static const struct sample samples[] = {
        {"db:\n  password: sesame # old\n  mode: fast\n",
         "db:\n  password: [SECRET] # old\n  mode: fast\n"},
        {"password: |\n  one\n  two: x\nmode: fast\n",
         "password: |\n  [SECRET]\n  [SECRET]\nmode: fast\n"},
        {"passwords:\n- one\n- \"two\"\nmodes:\n- fast\n",
         "passwords:\n- [SECRET]\n- \"[SECRET]\"\nmodes:\n- fast\n"},
        {"- name: DB_PASSWORD\n  value: sesame\n- name: MODE\n  value: fast\n",
         "- name: DB_PASSWORD\n  value: [SECRET]\n- name: MODE\n  value: fast\n"},
        {"- value: sesame\n  name: password\n- value: fast\n- name: password\n",
         "- value: [SECRET]\n  name: password\n- value: fast\n- name: password\n"},
        {"variable \"password\" {\n  default = \"sesame\"\n}\nvariable \"mode\" {\n  default = "
         "\"fast\"\n}\n",
         "variable \"password\" {\n  default = \"[SECRET]\"\n}\nvariable \"mode\" {\n  default = "
         "\"fast\"\n}\n"},
        {"kind: Secret\nstringData:\n  db: sesame\n---\nkind: ConfigMap\ndata:\n  mode: fast\n",
         "kind: Secret\nstringData:\n  db: [SECRET]\n---\nkind: ConfigMap\ndata:\n  mode: fast\n"},
        {"apiVersion: v1\ndata:\n  db: c2VzYW1lcw==\n  mode: fast\n",
         "apiVersion: v1\ndata:\n  db: [SECRET]\n  mode: fast\n"},
        {"Customer number\n4820193\nInvoice number\n9920184\n",
         "Customer number\n[ACCOUNT_NUM]\nInvoice number\n9920184\n"},
        {"| Item | Detail |\n|---|---|\n| Plan | basic |\n| Account number | 48201937 |\n| "
         "Password | Maple99 |\n| Region | west |\n",
         "| Item | Detail |\n|---|---|\n| Plan | basic |\n| Account number | [ACCOUNT_NUM] |\n| "
         "Password | [SECRET] |\n| Region | west |\n"},
        {"| Username | Role |\n|---|---|\n| bfox | editor |\n",
         "| Username | Role |\n|---|---|\n| [USERNAME] | editor |\n"},
        {"Surname\nBrek\nPassport number\n12345678\nissued\n",
         "Surname\n[PERSON]\nPassport number\n[GOV_ID]\nissued\n"},
        {"BEGIN:VCARD\nURL:https://x.example\nEND:VCARD\n", "BEGIN:VCARD\nURL:[URL]\nEND:VCARD\n"},
        {"[db]\nuser = xbrek ; admin\n", "[db]\nuser = [USERNAME] ; admin\n"},
        {"passwords = [\"one\", \"two\"]\n", "passwords = [\"[SECRET]\", \"[SECRET]\"]\n"},
        {"password = \"\"\"\none\n\"\"\"\nmode = 1\n",
         "password = \"\"\"\n[SECRET]\n\"\"\"\nmode = 1\n"},
        {"[user]\n\tname = Xolo Brek\n[core]\n\tname = Big Tool\n",
         "[user]\n\tname = [PERSON]\n[core]\n\tname = Big Tool\n"},
        {"BEGIN:VCARD\nN:Brek;Xolo;;;\nADR;TYPE=HOME:;;Lane;To\n wn\nORG:Big\nEND:VCARD\n",
         "BEGIN:VCARD\nN:[PERSON];[PERSON];;;\nADR;TYPE=HOME:;;[ADDRESS];[ADDRESS]\n "
         "[ADDRESS]\nORG:Big\nEND:VCARD\n"},
    };
    CHECK(samples);
}

static void markup_keeps_its_tags(void **state)
{
    (void)state;
    static const struct sample samples[] = {
        {"<a>\n<x:password>\n a&amp;b\n</x:password><b>open</b></a>",
         "<a>\n<x:password>\n [SECRET]\n</x:password><b>open</b></a>"},
        {"<a to='ann&#x40;example.org'\n password=\"a>b\"/>",
         "<a to='[EMAIL]'\n password=\"[SECRET]\"/>"},
        {"<password><![CDATA[a<b]]></password>", "<password><![CDATA[[SECRET]]]></password>"},
        {"<p>ann%4<b>0example.org</b></p>", "<p>[EMAIL]<b>0[EMAIL]</b></p>"},
        {"<a><b>x</b\n><password>sesame</password\n></a>",
         "<a><b>x</b\n><password>[SECRET]</password\n></a>"},
        {"<!-- ann@example.org -->", "<!-- [EMAIL] -->"},
        {"<add key=\"password\" value=\"sesame\"/>", "<add key=\"password\" value=\"[SECRET]\"/>"},
        {"<d><key>password</key>\n<string>sesame</string><key>mode</key><string>fast</string></d>",
         "<d><key>password</key>\n<string>[SECRET]</string><key>mode</key><string>fast</string></"
         "d>"},
        {"<p>ann<b>@</b>example.org</p>", "<p>[EMAIL]<b>[EMAIL]</b>[EMAIL]</p>"},
        {"<table><tr><th>Id</th><th>Password</th></tr>\n<tr><td>one</td><td>sesame</td></tr>",
         "<table><tr><th>Id</th><th>Password</th></tr>\n<tr><td>one</td><td>[SECRET]</td></tr>"},
        {"<p>a < b, <ann@example.org> and <b ann@example.org",
         "<p>a < b, <[EMAIL]> and <b [EMAIL]"},
    };
    CHECK(samples);
}

#define DOCTYPE(subset) "<!DOCTYPE a [" subset "]>\n"

static void declarations_keep_their_structure(void **state)
{
    (void)state;
    static const struct sample samples[] = {
        {DOCTYPE("<!ENTITY password \"one<b c='d'>\n</b>two\">"),
         DOCTYPE("<!ENTITY password \"[SECRET]<b c='d'>\n</b>[SECRET]\">")},
        {DOCTYPE("<!ENTITY e '&#60;password&#10;>sesame&#60;/password>'>"),
         DOCTYPE("<!ENTITY e '&#60;password&#10;>[SECRET]&#60;/password>'>")},
        {DOCTYPE("<!ENTITY copy '<b/>'>") "<password>x&copy;y&amp;z</password>",
         DOCTYPE("<!ENTITY copy '<b/>'>") "<password>[SECRET]&copy;[SECRET]</password>"},
        {DOCTYPE("<!ENTITY e SYSTEM 'e.xml'>") "<password>sesame&e;</password>",
         DOCTYPE("<!ENTITY e SYSTEM 'e.xml'>") "<password>[SECRET]&e;</password>"},
        {DOCTYPE("<!ENTITY public 'ann@example.org'>"), DOCTYPE("<!ENTITY public '[EMAIL]'>")},
        {"<!DOCTYPE a PUBLIC '-//ann@example.org//EN' 'a.dtd'>", NULL},
        {"<!DOCTYPE ann@example.org>", "<!DOCTYPE [EMAIL]>"},
        {"<p><!x ann@example.org><?ann@example.org?>", "<p><!x [EMAIL]><?[EMAIL]?>"},
    };
    CHECK(samples);
}

#define PART(type, encoding) "Content-Type: " type "\nContent-Transfer-Encoding: " encoding "\n\n"

static void mail_is_decoded_and_attachments_are_blanked(void **state)
{
    (void)state;
    static const struct sample samples[] = {
        {"Subject: =?UTF-8?Q?to_ann=40example=2Eorg?=\n", "Subject: =?UTF-8?Q?to_[EMAIL]?=\n"},
        {"Subject: =?utf-8?B?YW5uQGV4?= =?utf-8?B?YW1wbGUub3Jn?=\n",
         "Subject: =?utf-8?B?W0VNQUlMXSAg?= =?utf-8?B?W0VNQUlMXSAg?=\n"},
        {PART("text/plain", "Quoted-Printable") "to ann=40exa=\r\nmple.org now\n",
         PART("text/plain", "Quoted-Printable") "to [EMAIL]=\r\n[EMAIL] now\n"},
        {PART("text/plain", "base64") "dG8gYW5uQGV4\nYW1wbGUub3Jn\n",
         PART("text/plain", "base64") "dG8gW0VNQUlMXSAg\nW0VNQUlMXSAg\n"},
        {"Subject: =?ANSI_X3.4-1968*en?Q?ann=40example.org?=\n",
         "Subject: =?ANSI_X3.4-1968*en?Q?[EMAIL]?=\n"},
        {PART("\n\timage/png", "\n \"base64\"") "AAECAwQF\n",
         PART("\n\timage/png", "\n \"base64\"") "W0JJTkFSWV0g\n"},
        {"BEGIN:VCARD \nN;ENCODING=QUOTED-PRINTABLE:=D0=98;=D0=\n=B2;;\n"
         "ADR;TYPE=CELL;QUOTED-PRINTABLE:;Elm=0D=0A=\nflat\nNOTE;QUOTED-PRINTABLE:ann=40exa=\nmple."
         "org\nEND:VCARD \nurl: x\n",
         "BEGIN:VCARD \nN;ENCODING=QUOTED-PRINTABLE:[PERSON];[PERSON]=\n[PERSON];;\n"
         "ADR;TYPE=CELL;QUOTED-PRINTABLE:;[ADDRESS]=\n[ADDRESS]\nNOTE;QUOTED-PRINTABLE:[EMAIL]=\n["
         "EMAIL]\nEND:VCARD \nurl: x\n"},
        {"Content-Type: multipart/mixed;\n boundary=\"b\"\n\n--b\n" PART(
             "image/png", "base64") "AAECAwQF\n--b\n\nTest\n--b--\n",
         "Content-Type: multipart/mixed;\n boundary=\"b\"\n\n--b\n" PART(
             "image/png", "base64") "W0JJTkFSWV0g\n--b\n\nTest\n--b--\n"},
    };
    CHECK(samples);
}

#define TABLES                                                                                     \
    "CREATE TABLE a (\n id int DEFAULT f(1,2), -- x, y\n password text\n);\nCREATE TABLE b (x "    \
    "text);\n"

#define BLOB HEX_KEY HEX_KEY HEX_KEY HEX_KEY "00"
#define BLANK "5B42494E4152595D" /* [BINARY] */

static void sql_values_go_by_their_columns(void **state)
{
    (void)state;
    static const struct sample samples[] = {
        {"insert into t (\"phone\", password)\nvalues (4155550132, 'it''s'),\n(NULL, 'C:\\');",
         "insert into t (\"phone\", password)\nvalues ('[PHONE]', '[SECRET]'),\n(NULL, "
         "'[SECRET]');"},
        {"INSERT INTO `t` (`password`,`b`) VALUES ('a\\',b','open');",
         "INSERT INTO `t` (`password`,`b`) VALUES ('[SECRET]','open');"},
        {TABLES "INSERT INTO s.a VALUES (f(1,2),'sesame');\nINSERT INTO b VALUES ('x','y');",
         TABLES "INSERT INTO s.a VALUES (f(1,2),'[SECRET]');\nINSERT INTO b VALUES ('x','y');"},
        {"COPY t (a, password) FROM stdin;\nx\\ty\tsesame\nx\t\\N\n\\.\nx\topen\n",
         "COPY t (a, password) FROM stdin;\nx\\ty\t[SECRET]\nx\t\\N\n\\.\nx\topen\n"},
        {"INSERT INTO t (a, /* b, c */ password) VALUES (/* it's,\n so */ 1 -- it's\n,'sesame');",
         "INSERT INTO t (a, /* b, c */ password) VALUES (/* it's,\n so */ 1 -- "
         "it's\n,'[SECRET]');"},
        {"INSERT INTO t (a, password) VALUES ($$it's, so$$, $q$ses$$,\name$q$), ($1, 'sesame');",
         "INSERT INTO t (a, password) VALUES ($$it's, so$$, $q$[SECRET]\n[SECRET]$q$), ($1, "
         "'[SECRET]');"},
        {"INSERT INTO t VALUES (0x" BLOB ",X'" BLOB "','\\x" BLOB "',UNHEX('" BLOB "'));",
         "INSERT INTO t VALUES (0x" BLANK ",X'" BLANK "','\\x" BLANK "',UNHEX('" BLANK "'));"},
        {"COPY t (a, password) FROM stdin;\n\\\\x" BLOB "\t" BLOB "\n",
         "COPY t (a, password) FROM stdin;\n\\\\x" BLANK "\t[SECRET]\n"},
        {"INSERT INTO t VALUES (X'" HEX_KEY "');", NULL},
        {"INSERT INTO t VALUES (1) oops ann@example.org", "INSERT INTO t VALUES (1) oops [EMAIL]"},
    };
    CHECK(samples);
}

#define GREEN(text) "\033[1;32m" text "\033[0m"

static void colours_and_pasting_hide_no_format(void **state)
{
    (void)state;
    static const struct sample samples[] = {
        {GREEN("INSERT") " INTO t (a, password) VALUES (1, " GREEN("'sesame'") ");",
         GREEN("INSERT") " INTO t (a, password) VALUES (1, " GREEN("'[SECRET]'") ");"},
        {GREEN("{") "\n" GREEN("\"passwords\"") ": [\n" GREEN("\"sesame\"") "\n]}",
         GREEN("{") "\n" GREEN("\"passwords\"") ": [\n" GREEN("\"[SECRET]\"") "\n]}"},
        {GREEN("id") "," GREEN("password") "\n1," GREEN("sesame"),
         GREEN("id") "," GREEN("password") "\n1," GREEN("[SECRET]")},
        {GREEN("<password>") "\nsesame\n" GREEN("</password>"),
         GREEN("<password>") "\n[SECRET]\n" GREEN("</password>")},
        {GREEN("passwords") ":\n- sesame\n", GREEN("passwords") ":\n- [SECRET]\n"},
        {"INSERT\u00a0INTO\u00a0t\u00a0(a,\u00a0password)\u00a0VALUES\u00a0(1,\u00a0'sesame');",
         "INSERT\u00a0INTO\u00a0t\u00a0(a,\u00a0password)\u00a0VALUES\u00a0(1,\u00a0'[SECRET]');"},
    };
    CHECK(samples);
}

static void masks_keep_sizes_and_types(void **state)
{
    (void)state;
    static const struct sample samples[] = {
        {"ann@example.org from 203.0.113.57", "EMAIL__________ from xxx.x.xxx.xx"},
        {"{\"phone\":4155550132,\"password\":\"ab\"}",
         "{\"phone\":0         ,\"password\":\"__\"}"},
        {"{\"a@example.org\":1,\"b@example.org\":2}", "{\"EMAIL_______1\":1,\"EMAIL_______2\":2}"},
        {"data:;base64,iVBORw0KGgoAAAANS", "data:;base64,QklOQVJZX19fX19fA"},
        {"to YW5uLmxlZUBleGFtcGxlLm9yZw==", "to RU1BSUxfX19fX19fX19fX19fXw=="},
    };
    check_in(RF_STYLE_MASK, NULL, samples, COUNT(samples));
}

static void a_label_reaches_past_blank_lines(void **state)
{
    (void)state;
    static const struct sample samples[] = {
        {"Password:\n\nplumtree\n", "Password:\n\n[SECRET]\n"},
        {"Hi\r\nYour verification code is:\r\n\r\n\r\n   448812\r\n",
         "Hi\r\nYour verification code is:\r\n\r\n\r\n   [SECRET]\r\n"},
        {"My account number is\n\n88213377\n", "My account number is\n\n[ACCOUNT_NUM]\n"},
        {"### Username\n\njkowalski\n", "### Username\n\n[USERNAME]\n"},
        {"## Date of birth\n12/03/1984\n", "## Date of birth\n[DATE_OF_BIRTH]\n"},
        {"**API key:**\n\n```\na8f3k29dk3l0s8d7\n```\n", "**API key:**\n\n```\n[SECRET]\n```\n"},
        {"Password\n--------\n\nChoose a long one.\n", NULL},
        {"Password:\n\nUsername:\n\n", NULL},
        {"## Password\n\n## Limits\n", NULL},
        {"Password:\n\n\n\n\n\nplumtree\n", NULL},
    };
    CHECK(samples);
}

static void lined_up_cells_go_by_the_names_above_them(void **state)
{
    (void)state;
    static const struct sample samples[] = {
        {"  PID USER      PR\n 2211 mkeller   20\n  881 root      20\n",
         "  PID USER      PR\n 2211 [USERNAME]   20\n  881 root      20\n"},
        {"COMMAND    USER   FD\nnode     tbauer   23\n",
         "COMMAND    USER   FD\nnode     [USERNAME]   23\n"},
        {"Town    First name  Date of birth\r\nMálaga  wren marie  03/04/1971\r\n",
         "Town    First name  Date of birth\r\nMálaga  [PERSON]  [DATE_OF_BIRTH]\r\n"},
        {"host  password\n----  --------\ndb    applepie\nweb   \n",
         "host  password\n----  --------\ndb    [SECRET]\nweb   \n"},
        {"┌────┬──────────┐\n│ id │ password │\n├────┼──────────┤\n│ 1 │ greenegg │\n",
         "┌────┬──────────┐\n│ id │ password │\n├────┼──────────┤\n│ 1 │ [SECRET] │\n"},
        {"NAME  TOKEN\nweb   <none>\n\nmore  plumtree99\n", NULL},
        {"when  the  login  is  set\nthen  any  walker may  go\n", NULL},
    };
    CHECK(samples);
}

static void the_keys_of_a_map_of_users_are_logins(void **state)
{
    (void)state;
    static const struct sample samples[] = {
        {"users:\n  jmorales:\n    quux: 1\n  enabled: true\n",
         "users:\n  [USERNAME]:\n    quux: 1\n  enabled: true\n"},
        {"users:\n- quux: 1\n  karma: 2\n", NULL},
        {"{\"users\": {\"jmorales\": {\"quux\": 1}, \"total\": 1}}",
         "{\"users\": {\"[USERNAME:1]\": {\"quux\": 1}, \"total\": 1}}"},
        {"{\"users\": [{\"karma\": 1}]}", NULL},
    };
    CHECK(samples);
}

static void a_named_format_overrules_the_content(void **state)
{
    (void)state;
    static const struct sample as_text[] = {{"password,id\nsesame,1\n", NULL}};
    static const struct sample as_markup[] = {
        {"x <password>\nsesame\n</password>", "x <password>\n[SECRET]\n</password>"}};
    check_in(RF_STYLE_LABEL, "text", as_text, COUNT(as_text));
    check_in(RF_STYLE_LABEL, "xml", as_markup, COUNT(as_markup));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_decoded),
        cmocka_unit_test(private_keys_go_line_by_line),
        cmocka_unit_test(json_values_go_by_their_keys),
        cmocka_unit_test(cells_go_by_their_columns),
        cmocka_unit_test(settings_go_by_what_is_above_them),
        cmocka_unit_test(markup_keeps_its_tags),
        cmocka_unit_test(declarations_keep_their_structure),
        cmocka_unit_test(mail_is_decoded_and_attachments_are_blanked),
        cmocka_unit_test(sql_values_go_by_their_columns),
        cmocka_unit_test(colours_and_pasting_hide_no_format),
        cmocka_unit_test(masks_keep_sizes_and_types),
        cmocka_unit_test(a_label_reaches_past_blank_lines),
        cmocka_unit_test(lined_up_cells_go_by_the_names_above_them),
        cmocka_unit_test(the_keys_of_a_map_of_users_are_logins),
        cmocka_unit_test(a_named_format_overrules_the_content),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
