#include "engine/formats/vcard.h"

static enum rf_class property_class(struct rf_view name)
{
    static const struct {
        const char *name;
        enum rf_class kind;
    } properties[] = {
        {"n", RF_CLASS_PERSON},
        {"fn", RF_CLASS_PERSON},
        {"nickname", RF_CLASS_PERSON},
        {"adr", RF_CLASS_ADDRESS},
        {"label", RF_CLASS_ADDRESS},
        {"tel", RF_CLASS_PHONE},
        {"bday", RF_CLASS_DATE_OF_BIRTH},
        {"email", RF_CLASS_EMAIL},
        {"photo", RF_CLASS_BINARY},
        {"url", RF_CLASS_URL},
        {"x-socialprofile", RF_CLASS_URL},
        {"impp", RF_CLASS_USERNAME},
        {"geo", RF_CLASS_ADDRESS},
    };
    size_t group = rf_view_find(name, 0, '.');
    if (group < name.size)
        name = rf_view_from(name, group + 1);
    for (size_t i = 0; i < sizeof properties / sizeof *properties; i++)
        if (rf_view_is(name, properties[i].name))
            return properties[i].kind;
    return RF_CLASS_NONE;
}

size_t rf_vcard_encoded_value(const struct rf_vcard *card, struct rf_view line)
{
    size_t colon = card->is_open ? rf_view_find(line, 0, ':') : line.size;
    if (colon == line.size)
        return 0;
    for (size_t at = 0; at < colon; at++)
        if (rf_view_has_at(line, at, "quoted-printable"))
            return colon + 1;
    return 0;
}

bool rf_vcard_read(struct rf_context *context, struct rf_vcard *card, struct rf_view line)
{
    static const char opening[] = "begin:vcard";
    if (!card->is_open) {
        card->is_open = rf_view_has_at(line, 0, opening) && rf_view_is(rf_view_trim(line), opening);
        return false;
    }
    size_t start = 1;
    if (!rf_is_blank(rf_view_at(line, 0))) {
        size_t name_end = rf_view_skip(line, 0, rf_is_name_byte);
        start = rf_view_find(line, name_end, ':') + 1;
        bool is_property = rf_is_one_of(rf_view_at(line, name_end), ":;") && start <= line.size;
        card->is_open = !rf_view_is(rf_view_trim(line), "end:vcard");
        card->hidden_kind = is_property ? property_class(rf_view_slice(line, 0, name_end)) : 0;
    }
    if (!card->hidden_kind)
        return false;
    rf_value_read(context, rf_view_slice(line, 0, start),
                  (struct rf_role){.audience = RF_AUDIENCE_RULES});
    rf_value_hide(context, rf_view_from(line, start), card->hidden_kind,
                  (struct rf_role){.fence = ';'});
    return true;
}
