/* The words that the rules know, and what each one tells them. */
#ifndef RF_ENGINE_RULES_VOCABULARY_H
#define RF_ENGINE_RULES_VOCABULARY_H

#include <stdint.h>

/* What a word announces when it heads a key or stands before a value. */
enum rf_field {
    RF_FIELD_NONE,

    RF_FIELD_PASSWORD, /* any value, even a plain word */
    RF_FIELD_TOKEN,    /* a value that is no word */
    RF_FIELD_KEY,      /* a long, random value */
    RF_FIELD_AUTHORIZATION,
    RF_FIELD_COOKIE,

    RF_FIELD_NAME,   /* of anything, unless a role precedes it */
    RF_FIELD_PERSON, /* always of a person */
    RF_FIELD_PARTY,  /* a person or a company */
    RF_FIELD_ACTOR,  /* a person, by name or by login */
    RF_FIELD_LOGIN,
    RF_FIELD_USER_ID,       /* a login, or a number that stays */
    RF_FIELD_LOGIN_MESSAGE, /* the words before a login in a well-known log message */

    RF_FIELD_EMAIL,
    RF_FIELD_PAGE,
    RF_FIELD_ADDRESS,
    RF_FIELD_LOCALITY, /* hidden only as part of an address */

    /* Values with digits, which may come a few words after their cue. */
    RF_FIELD_PIN,
    RF_FIELD_PHONE,
    RF_FIELD_POSTCODE,
    RF_FIELD_CARD,
    RF_FIELD_ACCOUNT,
    RF_FIELD_GOV_ID,
    RF_FIELD_BIRTH,
    RF_FIELD_MAC,

    /* Values that stay, though they may have the form of one that goes. */
    RF_FIELD_SERIAL,
    RF_FIELD_ID,
    RF_FIELD_VERSION,
    RF_FIELD_MESSAGE_ID,

    RF_FIELD_COUNT,
};

enum rf_trait {
    RF_TRAIT_WEAK = 1 << 0,    /* has other meanings, so its value must be convincing */
    RF_TRAIT_SPACED = 1 << 1,  /* announces its field in prose and forms, not as an identifier */
    RF_TRAIT_TAIL = 1 << 2,    /* may follow the head of a key: phone_number, password_hash */
    RF_TRAIT_NEGATOR = 1 << 3, /* voids the head after it: has_password, sort_key */
    RF_TRAIT_FILLER = 1 << 4,  /* may stand between a cue and its value */
    RF_TRAIT_COPULA = 1 << 5,  /* introduces a value in prose */
    RF_TRAIT_POSSESSIVE = 1 << 6,
    RF_TRAIT_COMMON = 1 << 7,      /* is said about passwords and users, so is neither */
    RF_TRAIT_PLACEHOLDER = 1 << 8, /* stands for a missing value */
    RF_TRAIT_ROLE = 1 << 9,        /* a kind of person */
    RF_TRAIT_TITLE = 1 << 10,
    RF_TRAIT_PARTICLE = 1 << 11, /* in lower case within a name */
    RF_TRAIT_ORGANISATION = 1 << 12,
    RF_TRAIT_SYSTEM = 1 << 13,      /* a system account */
    RF_TRAIT_SERVICE = 1 << 14,     /* makes a system account of any login that holds it */
    RF_TRAIT_AFTER_LOGIN = 1 << 15, /* follows a login in a log message */
    RF_TRAIT_NETWORK = 1 << 16,     /* precedes an IP address */
    RF_TRAIT_MONTH = 1 << 17,
    RF_TRAIT_STREET_LAST = 1 << 18,  /* Baker Street */
    RF_TRAIT_STREET_FIRST = 1 << 19, /* rue Cler */
    RF_TRAIT_UNIT = 1 << 20,         /* flat, floor, suite */
    RF_TRAIT_POST_BOX = 1 << 21,
    RF_TRAIT_SITE = 1 << 22,         /* has profiles or secret hooks */
    RF_TRAIT_AT = 1 << 23,           /* may stand for an @ */
    RF_TRAIT_BESIDE_LOGIN = 1 << 24, /* has a fixed place next to a login in a log or a protocol */
    RF_TRAIT_TAG = 1 << 25,          /* follows an @ in code or chat, but is nobody's handle */
    RF_TRAIT_HOME = 1 << 26,         /* holds home directories */
    RF_TRAIT_STREET_VAGUE = 1 << 27, /* ends the names of streets, and of much else */
    RF_TRAIT_HONORIFIC = 1 << 28,    /* follows a name in Japanese */
    RF_TRAIT_CONSOLE = 1 << 29,      /* in capitals, precedes a login in a message of login(1) */
    RF_TRAIT_SECTION = 1 << 30,      /* names a page or a setting where a login might stand */

    /* A rule may start at a word with one of these even in a sentence: in small letters but for the
     * first, and before a space. Other words are passed unread there, unless they have a field. */
    RF_TRAITS_THAT_ACT = RF_TRAIT_STREET_FIRST | RF_TRAIT_UNIT | RF_TRAIT_POST_BOX | RF_TRAIT_AT |
                         RF_TRAIT_BESIDE_LOGIN,
};

/* How a word shows that it, or the text beside it, identifies nobody. */
enum rf_sign {
    RF_SIGN_CLASS = 1 << 0,        /* ends the name of a class in source code */
    RF_SIGN_PACKAGE = 1 << 1,      /* begins a qualified name */
    RF_SIGN_EPONYM = 1 << 2,       /* a surname that things are named after */
    RF_SIGN_NAMED = 1 << 3,        /* such a thing, which a person may also own: test, disease */
    RF_SIGN_ALWAYS_NAMED = 1 << 4, /* such a thing, whatever the surname: theorem */
    RF_SIGN_EVENT = 1 << 5,        /* has a date that is nobody's date of birth */
    RF_SIGN_MEASURE = 1 << 6,      /* follows a quantity */
    RF_SIGN_TOTAL = 1 << 7,        /* stands in a name's place in a table's last row */
    RF_SIGN_SETTING = 1 << 8,      /* a key whose value is one of a few words */
    RF_SIGN_OUTCOME = 1 << 9,      /* stands in a value's place in a message: login failed */
    RF_SIGN_PRODUCT = 1 << 10,  /* a key whose value names goods, which may bear a maker's name */
    RF_SIGN_EVERYDAY = 1 << 11, /* a surname that many bear, or a thing that many own */
    RF_SIGN_KEYWORD = 1 << 12,  /* precedes an identifier in source code */

    /* As RF_TRAITS_THAT_ACT. */
    RF_SIGNS_THAT_ACT = RF_SIGN_EPONYM | RF_SIGN_NAMED | RF_SIGN_EVENT | RF_SIGN_TOTAL |
                        RF_SIGN_SETTING | RF_SIGN_OUTCOME | RF_SIGN_KEYWORD,
};

/* Terms have a space between them. An underscore joins the words of a phrase, which then matches
 * in snake, camel and kebab case, spaced, and run together. Case and accents do not matter. */
struct rf_word_list {
    enum rf_field field;
    uint32_t traits;
    const char *terms;
};

struct rf_sign_list {
    uint16_t signs;
    const char *terms;
};

/* Each ends with an entry without terms. */
extern const struct rf_word_list rf_key_words[];
extern const struct rf_word_list rf_context_words[];
extern const struct rf_sign_list rf_harmless_words[];

/* Where a program takes credentials. Flags are listed with one space between them. */
struct rf_program {
    const char *names;
    const char *secret_flags, *login_flags;
    /* One letter for each argument that is not a flag: s a secret, l a login, b both with a slash,
     * u both with a colon, - neither. */
    const char *operands;
    enum {
        RF_PROGRAM_PLAIN,
        RF_PROGRAM_GLUED,  /* only -pSECRET: after a space comes something else */
        RF_PROGRAM_SPACED, /* never -pSECRET: its long flags have one dash */
        RF_PROGRAM_REMOTE, /* login@host is no e-mail address */
        RF_PROGRAM_PIPED,  /* its argument is a password if the next program reads one */
        RF_PROGRAM_CALL,   /* a function or tuple with a login and a password; last, unless it has
                              operands */
    } habit;
};

/* Ends with an entry without names. */
extern const struct rf_program rf_programs[];

#endif
