#include "net/takes/download.h"

#include "base/memory.h"
#include "net/bounds.h"
#include "store/take_stream.h"

#include <ctype.h>
#include <inttypes.h>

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

struct Download {
    uv_work_t request;
    Lobby *lobby;
    struct lws *connection; // NULL once released
    bool is_working;        // so that the rest is the pool's

    TakeStream stream;
    bool is_open;
    bool has_failed;
    Text why;
    Text helping;
};

static void on_work(uv_work_t *request)
{
    Download *download = request->data;
    download->is_open = download->is_open || take_stream_open(&download->stream, &download->why);
    download->has_failed = !download->is_open ||
                           !take_stream_read(&download->stream, &download->helping, &download->why);
}

static void download_free(Download *download)
{
    download->lobby->download_count--;
    take_stream_free(&download->stream);
    ARRAY_FREE(&download->why);
    ARRAY_FREE(&download->helping);
    free(download);
}

static void on_done(uv_work_t *request, int status)
{
    (void)status;
    Download *download = request->data;
    download->is_working = false;
    if (download->connection) {
        lws_callback_on_writable(download->connection);
    } else {
        download_free(download);
    }
}

static void prepare_helping(Download *download)
{
    download->is_working = true;
    uv_queue_work(download->lobby->wake->loop, &download->request, on_work, on_done);
}

Download *download_start(Lobby *lobby, struct lws *connection, TakeOrder order)
{
    if (lobby->download_count >= LIMIT_DOWNLOADS) {
        return NULL;
    }
    lobby->download_count++;
    Download *download = MEMORY_NEW(Download, 1);
    *download = (Download){{.data = download},
                           lobby,
                           connection,
                           .stream = {lobby->database, order.world, order.take, order.part}};
    prepare_helping(download);
    return download;
}

void download_release(Download *download)
{
    if (download && download->is_working) {
        download->connection = NULL;
    } else if (download) {
        download_free(download);
    }
}

bool download_is_ready(const Download *download)
{
    return !download->is_working;
}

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

Page download_page(const Download *download)
{
    const TakeStream *stream = &download->stream;
    if (download->has_failed) {
        return site_notice(stream->is_missing ? HTTP_STATUS_NOT_FOUND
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

bool download_next(Download *download, Text *helping, bool *is_last)
{
    if (download->has_failed) {
        return false;
    }
    *helping = download->helping;
    download->helping = (Text){0};
    *is_last = download->stream.has_ended;
    if (!*is_last) {
        prepare_helping(download);
    }
    return true;
}
