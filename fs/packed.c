/* The view of a compressed file. Its pieces are made in order, by a cursor that starts over when a
 * piece behind it is wanted that neither the shelf nor the cache has.
 *
 * The layout lists the pieces between two edges, which are so short that their places hold the
 * bytes themselves for a hash. */
#include "engine/bounds.h"
#include "fs/key.h"
#include "fs/layout.h"
#include "fs/method.h"
#include "fs/unpacker.h"

#include <errno.h>
#include <stdlib.h>

enum {
    MAX_AHEAD_PIECES = 64,
    NEAR_BYTES = 2 << 20, /* of the view */
    HASHED_BYTES = 1 << 20,
    MAX_GROWING_BYTES = 4 << 20, /* past this, decoding at each look would outwork the writer */
};

_Static_assert((size_t)RF_CODEC_EDGE_BYTES <= RF_HASH_BYTES, "an edge fits its place");

/* It has cut the pieces before `end`, and holds those from `first` on, which are being made. */
struct cursor {
    struct rf_unpacker *unpacker;
    struct rf_shelf *shelf;
    size_t first, end;
    struct piece {
        struct rf_hash hash;
        struct rf_parcel *parcel;
    } pieces[MAX_AHEAD_PIECES];
};

struct packed {
    struct rf_layout layout; /* empty, or whole */
    struct cursor cursor;
};

static const struct rf_codec *codec_of(const struct rf_source *source)
{
    return rf_codec_find(source->head, source->stamp.size);
}

static bool suits(const struct rf_source *source)
{
    return codec_of(source);
}

/* To the stamp's size: what looks like an unfinished line is not one. */
static ssize_t read_source(const void *context, uint64_t offset, size_t size, uint8_t *bytes)
{
    const struct rf_visit *visit = context;
    size = rf_min(size, visit->source->stamp.size - offset);
    int error = offset && rf_visit_is_abandoned(visit)
                    ? -EINTR
                    : rf_source_read(&visit->workshop->rings, visit->fd, visit->source, offset,
                                     size, bytes);
    return error ? error : (ssize_t)size;
}

static struct rf_intake intake_of(const struct rf_visit *visit)
{
    return (struct rf_intake){read_source, visit};
}

static int create_unpacker(const struct rf_visit *visit, struct rf_unpacker **unpacker)
{
    const struct rf_codec *codec = codec_of(visit->source);
    return codec ? rf_unpacker_create(rf_visit_engine(visit), codec, unpacker) : -EBADMSG;
}

static void release_before(struct cursor *cursor, size_t index)
{
    for (; cursor->first < rf_min(index, cursor->end); cursor->first++)
        rf_parcel_release(cursor->pieces[cursor->first % MAX_AHEAD_PIECES].parcel);
}

static void stop(struct cursor *cursor)
{
    release_before(cursor, cursor->end);
    rf_unpacker_destroy(cursor->unpacker);
    *cursor = (struct cursor){0};
}

/* Cuts the next block, and orders its piece if that is `wanted` or later. */
static int advance(struct cursor *cursor, const struct rf_visit *visit, size_t wanted)
{
    struct rf_block *block;
    const char *withheld;
    int error = rf_unpacker_next(cursor->unpacker, intake_of(visit), &block, &withheld);
    if (error)
        return withheld ? -EBADMSG : error; /* the check has passed this source */
    if (!block) {
        rf_unpacker_destroy(cursor->unpacker);
        cursor->unpacker = NULL;
        return 0;
    }
    const struct rf_codec *codec = codec_of(visit->source);
    struct piece *piece = &cursor->pieces[cursor->end % MAX_AHEAD_PIECES];
    if (cursor->end < wanted ||
        (error = rf_redactor_hash(visit->workshop->redactor, block, codec, &piece->hash))) {
        rf_block_destroy(block);
        cursor->first = cursor->end += !error;
        return error;
    }
    piece->parcel = rf_shelf_order_take(cursor->shelf, &piece->hash, block, codec, true);
    cursor->end += piece->parcel != NULL;
    return piece->parcel ? 0 : -ENOMEM;
}

/* Hands over the piece, with no parcel if the file has fewer, and keeps the workers busy. */
static int take(struct cursor *cursor, const struct rf_visit *visit, size_t index,
                struct piece *piece)
{
    int error = 0;
    if (!cursor->shelf || index < cursor->first) {
        stop(cursor);
        cursor->shelf = visit->workshop->shelf;
        error = create_unpacker(visit, &cursor->unpacker);
    }
    release_before(cursor, index);
    size_t ahead = rf_min(2 * rf_pool_threads(visit->workshop->pool) + 2, MAX_AHEAD_PIECES);
    while (!error && cursor->unpacker && cursor->end < index + ahead)
        error = advance(cursor, visit, index);
    *piece = (struct piece){0};
    if (error)
        stop(cursor);
    else if (index < cursor->end)
        *piece = cursor->pieces[cursor->first++ % MAX_AHEAD_PIECES];
    return error;
}

static int add_place(struct rf_layout *layout, const struct rf_hash *hash, size_t size)
{
    if (layout->measured == layout->count)
        return -EBADMSG;
    int error = rf_layout_check(layout, layout->measured, hash);
    rf_layout_measure(layout, size);
    return error;
}

static int add_edge(struct rf_layout *layout, const struct rf_joint *joint,
                    int (*make)(const struct rf_joint *joint, struct rf_buffer *out))
{
    struct rf_buffer edge = {0};
    struct rf_hash held = {0};
    int error = make(joint, &edge);
    if (!error && edge.size > RF_CODEC_EDGE_BYTES)
        error = -EOVERFLOW;
    if (!error && edge.size)
        memcpy(held.bytes, edge.bytes, edge.size);
    if (!error)
        error = add_place(layout, &held, edge.size);
    rf_buffer_fini(&edge);
    return error;
}

static int add_pieces(struct packed *packed, const struct rf_visit *visit, struct rf_joint *joint)
{
    for (;;) {
        struct piece piece;
        int error = take(&packed->cursor, visit, joint->pieces, &piece);
        if (error || !piece.parcel)
            return error;
        error = rf_visit_is_abandoned(visit) ? -EINTR : rf_parcel_await(piece.parcel);
        if (!error)
            error = add_place(&packed->layout, &piece.hash,
                              rf_joint_add(joint, rf_parcel_bytes(piece.parcel)));
        rf_parcel_release(piece.parcel);
        if (error)
            return error;
    }
}

static int render(struct packed *packed, const struct rf_visit *visit, uint64_t content_size)
{
    struct rf_layout *layout = &packed->layout;
    struct rf_joint joint = {.codec = codec_of(visit->source)};
    int error = rf_layout_resize(layout, 2 + content_size / RF_BLOCK_BYTES + 1, 0);
    if (!error)
        error = add_edge(layout, &joint, rf_joint_open);
    if (!error)
        error = add_pieces(packed, visit, &joint);
    if (!error)
        error = add_edge(layout, &joint, rf_joint_close);
    layout->count = layout->measured;
    stop(&packed->cursor);
    return error;
}

/* Of the compressed bytes, so that a file that logrotate renames need not even be decoded. */
static int hash_source(const struct rf_visit *visit, struct rf_hash *hash)
{
    uint8_t *chain = calloc(1, RF_HASH_BYTES + rf_min(HASHED_BYTES, visit->source->stamp.size));
    int error = chain ? 0 : -ENOMEM;
    if (chain)
        chain[0] = (uint8_t)visit->action;
    for (uint64_t offset = 0; !error && offset < visit->source->stamp.size;
         offset += HASHED_BYTES) {
        ssize_t size = read_source(visit, offset, HASHED_BYTES, chain + RF_HASH_BYTES);
        error = size < 0 ? (int)size
                         : rf_key_hash(&visit->workshop->redactor->key, chain,
                                       RF_HASH_BYTES + (size_t)size, hash);
        memcpy(chain, hash, RF_HASH_BYTES);
    }
    free(chain);
    return error;
}

static bool recall(struct packed *packed, const struct rf_visit *visit)
{
    bool found =
        rf_layout_recall(&packed->layout, visit->workshop->redactor, &visit->summary->file_hash);
    visit->workshop->file_hits += found;
    return found;
}

/* The cheapest steps come first: the head, the cache, all the content, and only then the model. */
static int lay_out(struct packed *packed, const struct rf_visit *visit, const char **withheld)
{
    struct rf_summary *summary = visit->summary;
    struct rf_redactor *redactor = visit->workshop->redactor;
    bool lasting = redactor->cache && rf_source_is_firm(visit->source);
    struct rf_unpacker *unpacker = NULL;
    struct rf_block *head = NULL;
    uint64_t content_size = 0;
    int error = create_unpacker(visit, &unpacker);
    if (!error)
        error = rf_unpacker_next(unpacker, intake_of(visit), &head, withheld);
    rf_block_destroy(head);
    if (!error && lasting)
        error = hash_source(visit, &summary->file_hash);
    bool known = !error && lasting && recall(packed, visit);
    if (!error && !known)
        error = rf_unpacker_check(unpacker, intake_of(visit), &content_size, withheld);
    rf_unpacker_destroy(unpacker);
    if (!error && !known && !(error = render(packed, visit, content_size)) && lasting)
        rf_layout_keep(&packed->layout, redactor, &summary->file_hash);
    if (error)
        rf_layout_fini(&packed->layout);
    else
        summary->listed = lasting;
    return error;
}

static int measure(void *state, const struct rf_visit *visit)
{
    struct packed *packed = state;
    const char *withheld = NULL;
    int error = 0;
    if (visit->source->growing && visit->source->stamp.size > MAX_GROWING_BYTES)
        withheld = "compressed data is still being written";
    else if (!packed->layout.count)
        error = lay_out(packed, visit, &withheld);
    if (withheld)
        rf_summary_withhold(visit->summary, withheld);
    else
        visit->summary->size = rf_layout_end(&packed->layout);
    return withheld ? 0 : error;
}

/* The size may have outlived the list. */
static int restore(struct packed *packed, const struct rf_visit *visit)
{
    const char *withheld = NULL;
    int error =
        packed->layout.count || recall(packed, visit) ? 0 : lay_out(packed, visit, &withheld);
    if (withheld || (!error && rf_layout_end(&packed->layout) != visit->summary->size))
        return -EBADMSG;
    return error;
}

/* The kernel's reads ahead overtake one another. The pieces that this one passes will be wanted in
 * a moment, and must then be on the shelf, or the cursor would start over for each. */
static int approach(struct packed *packed, const struct rf_visit *visit, size_t index)
{
    struct cursor *cursor = &packed->cursor;
    const struct rf_place *places = packed->layout.places + 1;
    size_t next = index < cursor->first ? 0 : cursor->first;
    if (places[index].offset - places[next].offset > NEAR_BYTES)
        return 0;
    int error = 0;
    for (; !error && next < index; next++) {
        struct piece piece;
        error = take(cursor, visit, next, &piece);
        if (piece.parcel)
            error = rf_parcel_await(piece.parcel);
        rf_parcel_release(piece.parcel);
    }
    return error;
}

static int fetch(struct packed *packed, const struct rf_visit *visit, size_t index,
                 struct rf_parcel **parcel)
{
    struct cursor *cursor = &packed->cursor;
    const struct rf_hash *hash = &packed->layout.places[1 + index].hash;
    bool under_way = index >= cursor->first && index < cursor->end;
    if (!under_way && (*parcel = rf_shelf_find(visit->workshop->shelf, hash)))
        return 0;
    struct piece piece = {0};
    int error = approach(packed, visit, index);
    if (!error)
        error = take(cursor, visit, index, &piece);
    if (!error && (!piece.parcel || memcmp(&piece.hash, hash, sizeof *hash) != 0)) {
        rf_parcel_release(piece.parcel);
        return -EBADMSG;
    }
    *parcel = piece.parcel;
    return error;
}

static int read_view(void *state, const struct rf_visit *visit, uint64_t offset, size_t size,
                     struct rf_answer *answer)
{
    struct packed *packed = state;
    int error = restore(packed, visit);
    if (error)
        return error;
    size_t index = rf_layout_find(&packed->layout, offset);
    const struct rf_place *place = &packed->layout.places[index];
    size_t start = offset - place->offset;
    size = rf_min(size, place->size - start);
    if (index == 0 || index == packed->layout.count - 1) {
        if (place->size > RF_CODEC_EDGE_BYTES)
            return -EBADMSG;
        rf_buffer_append(&answer->bytes, place->hash.bytes + start, size);
        return 0;
    }
    const struct rf_codec *codec = codec_of(visit->source);
    if (!codec)
        return -EBADMSG;
    struct rf_parcel *parcel;
    if (!(error = fetch(packed, visit, index - 1, &parcel)))
        answer->parts[answer->part_count++] =
            (struct rf_answer_part){parcel, place->size + codec->trailer_bytes, start, size};
    return error;
}

static void rest(void *state)
{
    stop(&((struct packed *)state)->cursor);
}

static void fini(void *state)
{
    rest(state);
    rf_layout_fini(&((struct packed *)state)->layout);
}

const struct rf_method_ops rf_method_packed = {
    .state_bytes = sizeof(struct packed),
    .fini = fini,
    .suits = suits,
    .measure = measure,
    .read = read_view,
    .rest = rest,
};
