/* Matchers for fixed shapes. Each reads a bounded stretch from `at`, and checks no boundary. */
#ifndef RF_ENGINE_RULES_SHAPES_H
#define RF_ENGINE_RULES_SHAPES_H

#include <stddef.h>

/* These return the end of the longest match, or NULL. */
const char *rf_shape_time(const char *at); /* a date with its century, a time of day, or both */
const char *rf_shape_uuid(const char *at);
const char *rf_shape_integrity(const char *at); /* a hash in base64, after its algorithm */
const char *rf_shape_shell(const char *at);
const char *rf_shape_byte_dump(const char *at); /* four or more, with spaces */
const char *rf_shape_mac(const char *at);
const char *rf_shape_phone(const char *at);   /* national forms that need no cue */
const char *rf_shape_process(const char *at); /* the columns of ps after the login */
const char *rf_shape_card(const char *at);
const char *rf_shape_postcode(const char *at);     /* British and Canadian: unlike anything else */
const char *rf_shape_token_prefix(const char *at); /* of a provider's credential */
const char *rf_shape_token(const char *at);    /* a credential that only its whole shape shows */
const char *rf_shape_lone_key(const char *at); /* as a key file holds it */
const char *rf_shape_password_hash(const char *at); /* its scheme only */

/* These start at a site's name, and end where the person's name or the secret begins. */
const char *rf_shape_profile_path(const char *at);
const char *rf_shape_social_site(const char *at); /* has its members' names at the root */
const char *rf_shape_hook_path(const char *at);

enum rf_id_scheme {
    RF_ID_NONE,
    RF_ID_US_SSN,
    RF_ID_UK_NINO,
    RF_ID_UK_NHS,
    RF_ID_CA_SIN,
    RF_ID_ES_DNI,
    RF_ID_FR_NIR,
    RF_ID_IT_FISCAL,
    RF_ID_BR_CPF,
    RF_ID_SE_PERSONAL,
    RF_ID_FI_PERSONAL,
    RF_ID_CH_AHV,
    RF_ID_RU_SNILS,
    RF_ID_CN_RESIDENT,
    RF_ID_IN_AADHAAR,
    RF_ID_PL_PESEL,
    RF_ID_NO_BIRTH,
    RF_ID_CL_RUT,
    RF_ID_DISTINCT, /* known by its shape alone */
};

enum rf_id_scheme rf_shape_national_id(const char *at, const char **end);

#endif
