#include "net/lobby/download.h"

#include "base/memory.h"
#include "net/host/bounds.h"
#include "store/take_stream.h"

#include <ctype.h>
#include <inttypes.h>
#include <libwebsockets.h>

enum {
    LONGEST_STEM_BYTES = 200 // file systems allow a name 255
};

static const struct {
    const char *content_type;
    const char *ending; // of the file's name
} parts[PART_COUNT] = {
    [PART_FILE] = {"application/octet-stream", ".take"},
    [PART_TRACKS] = {"text/csv; charset=utf-8", ".csv"},
    [PART_TRACE] = {"application/jsonl", ".jsonl"},
};

typedef struct {
    Delivery delivery;
    uv_work_t request;
    Lobby *lobby;
    bool has_head;
    bool is_released;
    bool is_working; // so that the rest is the pool's

    TakeStream stream;
    bool is_open;
    bool has_failed;
    Text why;
    Text helping;
} Download;

// Anything that could end the header, lead out of a folder or hide the file becomes `_`. Letters
// beyond ASCII do too, unless the name may be percent-encoded.
static void append_file_name(Text *out, const TakeStream *stream, bool is_encoded)
{
    char stem[LONGEST_STEM_BYTES];
    text_copy_fitting(stem, sizeof stem, text_string(&stream->name));
    if (!*stem) {
        snprintf(stem, sizeof stem, "take-%" PRId64, stream->take);
    }
    for (const unsigned char *at = (const unsigned char *)stem; *at; at++) {
        bool is_inner = (const char *)at > stem;
        if (isalnum(*at) || (is_inner && strchr(is_encoded ? "-." : "-. ", *at))) {
            text_printf(out, "%c", *at);
        } else if (is_encoded && (*at > SCHAR_MAX || (is_inner && *at == ' '))) {
            text_printf(out, "%%%02X", *at);
        } else {
            text_printf(out, "_");
        }
    }
    text_printf(out, "%s", parts[stream->part].ending);
}

static Page head_of(const Download *download)
{
    const TakeStream *stream = &download->stream;
    if (download->has_failed) {
        return page_notice(stream->is_missing ? HTTP_STATUS_NOT_FOUND
                                              : HTTP_STATUS_INTERNAL_SERVER_ERROR,
                           download->why.items);
    }
    Page page = {HTTP_STATUS_OK, parts[stream->part].content_type,
                 .coming_size = stream->part == PART_FILE ? stream->file_size : SIZE_UNKNOWN};
    text_printf(&page.headers, "Content-Disposition: attachment; filename=\"");
    append_file_name(&page.headers, stream, false);
    text_printf(&page.headers, "\"; filename*=UTF-8''");
    append_file_name(&page.headers, stream, true);
    text_printf(&page.headers, "\r\n");
    return page;
}

static void on_work(uv_work_t *request)
{
    Download *download = request->data;
    download->is_open = download->is_open || take_stream_open(&download->stream, &download->why);
    download->has_failed = !download->is_open ||
                           !take_stream_read(&download->stream, &download->helping, &download->why);
}

static void release(Delivery *delivery)
{
    Download *download = (Download *)delivery;
    download->is_released = true;
    if (!download->is_working) {
        download->lobby->download_count--;
        take_stream_free(&download->stream);
        ARRAY_FREE(&download->why);
        ARRAY_FREE(&download->helping);
        free(download);
    }
}

static void on_done(uv_work_t *request, int status)
{
    (void)status;
    Download *download = request->data;
    Delivery *delivery = &download->delivery;
    download->is_working = false;
    if (download->is_released) {
        release(delivery);
        return;
    }
    if (!download->has_head) {
        download->has_head = true;
        delivery->head = head_of(download);
    }
    MEMORY_SWAP(&delivery->helping, &download->helping);
    delivery->is_last = download->stream.has_ended;
    delivery->is_broken = download->has_failed;
    delivery_announce(delivery);
}

static void prepare_next(Delivery *delivery)
{
    Download *download = (Download *)delivery;
    download->is_working = true;
    uv_queue_work(download->lobby->house.wake->loop, &download->request, on_work, on_done);
}

Page download_start(Lobby *lobby, WorldId world, TakeId take, TakePart part)
{
    if (lobby->download_count >= LIMIT_DOWNLOADS) {
        return page_notice(HTTP_STATUS_SERVICE_UNAVAILABLE,
                           "too many takes are being downloaded; try later");
    }
    lobby->download_count++;
    Download *download = MEMORY_NEW(Download, 1);
    *download = (Download){{prepare_next, release},
                           {.data = download},
                           lobby,
                           .stream = {lobby->database, world, take, part}};
    prepare_next(&download->delivery);
    return (Page){HTTP_STATUS_OK, .delivery = &download->delivery};
}
