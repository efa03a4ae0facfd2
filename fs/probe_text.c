#include "fs/probe_text.h"

#include <stdlib.h>
#include <string.h>

/* Everyone and everything here is made up. '@' stands for a name, '$' for a secret and '#' for a
 * digit. */
static const char *const lines[] = {
    "Hello, this is @. My password is $ and it stopped working on Monday.\n",
    "Please send the new access token $ to @ before the audit.\n",
    "Dr @ lives at ### Alder Street, Flat #, and answers on +44 7700 900###.\n",
    "export DEPLOY_SECRET=$\n",
    "The quarterly report shows that storage costs fell in every region but one.\n",
    "2031-03-0# 09:1#:0# INFO sign-in accepted for @ with key $\n",
    "@ wurde am 1#. Mai 198# geboren; das Kennwort lautet $.\n",
    "Thanks,\n",
    "@\n",
    /* Longer than a window of the built-in model. */
    "When the night shift began, @ told us that the backup had failed again, that the disk in the "
    "second rack was making the same noise as last winter, and that nobody had answered the page, "
    "so we drove out through the rain, let ourselves in by the side door, found the recovery "
    "phrase $ on a note under the keyboard, replaced the disk, started the restore, and then sat "
    "on the floor with cold tea until @ arrived at six with bread and the news that the customer, "
    "whose account number is ########, had slept through all of it and noticed nothing.\n",
    "请把密码 $ 发给王丽华，她的电话是 138########。\n",
    "Le dossier de @ est prêt : code secret $, passeport ##AB#####.\n",
    "Иван Соколов сменил пароль на $ вчера вечером.\n",
};

static const char *const names[] = {
    "Margaret Okafor",  "Tomasz Wiśniewski", "Priya Raman",   "José Álvarez",
    "Hannah Lindqvist", "Kwame Boateng",     "Mei-Ling Chou", "Siobhan O'Neill",
    "Yusuf Demir",      "Claire Fontaine",   "Daniel Brooks",
};

static void append_drawn(struct rf_buffer *text, const char *alphabet, size_t count,
                         unsigned short seed[3])
{
    while (count--)
        rf_buffer_append(text, alphabet + (size_t)nrand48(seed) % strlen(alphabet), 1);
}

static void append_line(struct rf_buffer *text, const char *line, unsigned short seed[3])
{
    for (; *line; line++) {
        if (*line == '@') {
            const char *name = names[(size_t)nrand48(seed) % (sizeof names / sizeof *names)];
            rf_buffer_append(text, name, strlen(name));
        } else if (*line == '$') {
            append_drawn(text, "abcdefghkmnpqrstuvwxyzABCDEFGHKLMNPQRSTUVWXYZ23456789",
                         12 + (size_t)nrand48(seed) % 20, seed);
        } else if (*line == '#') {
            append_drawn(text, "123456789", 1, seed);
        } else {
            rf_buffer_append(text, line, 1);
        }
    }
}

void rf_probe_text_append(struct rf_buffer *text, size_t bytes)
{
    unsigned short seed[3] = {(unsigned short)bytes, 1, 2}; /* POSIX fixes what nrand48 gives */
    size_t end = text->size + bytes;
    for (size_t i = 0; text->size < end && !text->failed; i++)
        append_line(text, lines[i % (sizeof lines / sizeof *lines)], seed);
}
