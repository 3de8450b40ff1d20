#include "net/bus/line.h"

#include "base/memory.h"
#include "net/host/log.h"

#include <inttypes.h>
#include <stdio.h>

// Then an address and the line's number. Each message names the sender's end as its reply subject,
// and an empty one hangs up: which is also what NATS answers when nobody has subscribed.
#define LINE_SUBJECTS "walkon.line."

enum {
    BEAT_MS = 500,
    // Counting beats rather than time keeps a process that has stood still from blaming the others.
    MOST_SILENT_BEATS = 10,
    LARGEST_LETTER_BYTES = 128 << 20,
};

static Line *add_line(Exchange *exchange, void *user)
{
    Line *line = MEMORY_NEW(Line, 1);
    *line = (Line){exchange, user};
    uv_mutex_init(&line->sending);
    ARRAY_PUSH(&exchange->lines, line);
    return line;
}

void line_free(Line *line)
{
    uv_mutex_destroy(&line->sending);
    ARRAY_FREE(&line->gathered);
    free(line);
}

static void hang_up_on(Exchange *exchange, const char *subject)
{
    bus_publish(exchange->bus, subject, NULL, &(Text){0}, (Unread){0});
}

static void end_line(Exchange *exchange, uint32_t index)
{
    Line *line = exchange->lines.items[index];
    ARRAY_SWAP_REMOVE(&exchange->lines, index);
    line->has_ended = true;
    hang_up_on(exchange, line->far);
    exchange->listener.on_end(exchange->listener.context, line);
}

void line_send(Line *line, Text *letter)
{
    Text head = {0};
    uv_mutex_lock(&line->sending);
    Unread rest = letter_unread(letter);
    for (bool is_over = line->has_ended; !is_over; head.count = 0) {
        Unread piece = letter_cut(&rest, BUS_PIECE_BYTES);
        is_over = rest.size == 0;
        letter_put(&head, line->sent_count++);
        letter_put(&head, is_over);
        bus_publish(line->exchange->bus, line->far, line->near, &head, piece);
    }
    uv_mutex_unlock(&line->sending);
    ARRAY_FREE(&head);
    ARRAY_FREE(letter);
}

// False if the line must end.
static bool take_piece(Line *line, Unread *piece)
{
    bool is_next = letter_get(piece) == line->received_count++;
    bool is_last = letter_get(piece);
    if (!letter_check(piece, is_next && line->gathered.count < LARGEST_LETTER_BYTES)) {
        return false;
    }
    line->silent_beats = 0;
    Unread letter = *piece;
    if (!is_last || line->gathered.count > 0) {
        text_append(&line->gathered, piece->at, piece->size);
        letter = letter_unread(&line->gathered);
    }
    if (is_last && letter.size > 0) {
        const ExchangeListener *listener = &line->exchange->listener;
        listener->on_letter(listener->context, line, &letter);
        ARRAY_FREE(&line->gathered);
    }
    if (letter.is_spoilt) {
        log_line("nats", "a letter from %s makes no sense here", line->far);
    }
    return !letter.is_spoilt;
}

static bool is_line_subject(const char *subject)
{
    return strncmp(subject, LINE_SUBJECTS, strlen(LINE_SUBJECTS)) == 0 &&
           strlen(subject) < BUS_SUBJECT_BYTES;
}

static void on_mail(void *context, Mail *mail)
{
    Exchange *exchange = context;
    if (!is_line_subject(mail->subject)) {
        if (exchange->listener.on_notice) {
            exchange->listener.on_notice(exchange->listener.context, &mail->payload);
        }
        return;
    }
    uint32_t index = 0;
    while (index < exchange->lines.count &&
           strcmp(exchange->lines.items[index]->near, mail->subject) != 0) {
        index++;
    }
    if (index == exchange->lines.count) {
        if (!is_line_subject(mail->reply)) {
            return;
        }
        // If this is not its first piece, the line ends at once, and so its caller is told.
        Line *line = add_line(exchange, NULL);
        text_copy_fitting(line->near, sizeof line->near, mail->subject);
        text_copy_fitting(line->far, sizeof line->far, mail->reply);
    }
    if (!take_piece(exchange->lines.items[index], &mail->payload)) {
        end_line(exchange, index);
    }
}

void exchange_hang_up_all(Exchange *exchange)
{
    while (exchange->lines.count > 0) {
        end_line(exchange, 0);
    }
}

static void on_lost(void *context)
{
    exchange_hang_up_all(context);
}

static void on_beat(uv_timer_t *timer)
{
    Exchange *exchange = timer->data;
    for (uint32_t i = exchange->lines.count; i-- > 0;) {
        Line *line = exchange->lines.items[i];
        if (++line->silent_beats > MOST_SILENT_BEATS) {
            end_line(exchange, i);
        } else {
            line_send(line, &(Text){0});
        }
    }
}

bool exchange_open(Exchange *exchange, uv_loop_t *loop, const Dial *dial, ExchangeListener listener,
                   Text *why)
{
    *exchange = (Exchange){dial_random_id(), .listener = listener, .beat.data = exchange};
    char subjects[BUS_SUBJECT_BYTES];
    snprintf(subjects, sizeof subjects, LINE_SUBJECTS "%016" PRIx64 ".*", exchange->address);
    exchange->bus = bus_open(loop, dial, subjects, (BusListener){on_mail, on_lost, exchange}, why);
    if (exchange->bus) {
        uv_timer_init(loop, &exchange->beat);
        uv_timer_start(&exchange->beat, on_beat, BEAT_MS, BEAT_MS);
    }
    return exchange->bus != NULL;
}

Line *exchange_call(Exchange *exchange, uint64_t address, void *user)
{
    static const char form[] = LINE_SUBJECTS "%016" PRIx64 ".%016" PRIx64;
    Line *line = add_line(exchange, user);
    uint64_t number = dial_random_id();
    snprintf(line->near, sizeof line->near, form, exchange->address, number);
    snprintf(line->far, sizeof line->far, form, address, number);
    return line;
}

void exchange_close(Exchange *exchange)
{
    exchange_hang_up_all(exchange);
    uv_close((uv_handle_t *)&exchange->beat, NULL);
    bus_close(exchange->bus);
}

void exchange_free(Exchange *exchange)
{
    ARRAY_FREE(&exchange->lines);
    bus_free(exchange->bus);
}
