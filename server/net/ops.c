#include "net/ops.h"

#include "format/json/field.h"
#include "net/bounds.h"
#include "net/desk/consulting.h"
#include "net/desk/forms.h"
#include "net/desk/retracing.h"
#include "net/desk/revising.h"
#include "net/importing.h"
#include "net/past/travel.h"
#include "net/rehearsing.h"
#include "net/sharing.h"
#include "net/shelf.h"
#include "net/takes/catalogue.h"
#include "net/takes/forms.h"
#include "net/takes/retaking.h"
#include "net/takes/shooting.h"

#include <math.h>
#include <string.h>

static void read_nothing(Item *request, Arguments *arguments)
{
    (void)arguments;
    item_is_record(request, OP_FIELDS("op"));
}

static void read_join(Item *request, Arguments *arguments)
{
    arguments->protocol = field_whole(item_get(request, "protocol"), (Range){1, LIMIT_NUMBER}, 1);
    if (arguments->protocol > PROTOCOL_VERSION) {
        return; // its fields may be newer too
    }
    item_is_record(request, OP_FIELDS("op", "world", "stream", "protocol", "token", "name",
                                      "author", "trace", "scene", "area", "rate"));
    sharing_read_credentials(request, arguments);
    arguments->author = field_name(item_get(request, "author"));
    arguments->watch = watch_read(request);
    arguments->name =
        field_string(item_need(request, "world", "\"market\""), "a name", LIMIT_NAME_BYTES);
    arguments->stream = field_choice(item_get(request, "stream"), "stream",
                                     WORDS("json", "packed", "none"), STREAM_JSON);
    arguments->tracing = field_choice(item_get(request, "trace"), "trace",
                                      WORDS("story", "all", "none"), TRACING_STORY);
    arguments->wants_scene = field_flag(item_get(request, "scene"), true);
}

static void read_watch(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "area", "rate"));
    arguments->watch = watch_read(request);
}

// The other fields of a story's ops need the world, and are left to request_compile.
static void read_play_arc(Item *request, Arguments *arguments)
{
    arguments->wants_reset = field_flag(item_get(request, "reset"), false);
}

static void read_pause(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "paused"));
    arguments->wants_pause = field_flag(item_get(request, "paused"), true);
}

static void read_step(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "ticks"));
    arguments->ticks = field_whole(item_get(request, "ticks"), (Range){1, LIMIT_STEP_TICKS}, 1);
}

static void read_speed(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "speed"));
    arguments->speed = field_number(item_need(request, "speed", "2"),
                                    (Range){LIMIT_SLOWEST_SPEED, LIMIT_FASTEST_SPEED}, 1);
}

static void read_reset(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "seed"));
    const Item *seed = item_get(request, "seed");
    arguments->has_seed = seed->json != NULL;
    arguments->seed = field_whole(seed, (Range){0, LARGEST_SEED}, 0);
}

static void read_status(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "hash"));
    arguments->wants_hash = field_flag(item_get(request, "hash"), false);
}

static void read_inspect(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "object"));
    arguments->name = field_name(item_need(request, "object", "\"extra_1\""));
}

static void read_cancel(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "job"));
    arguments->job = field_whole(item_need(request, "job", "1"), (Range){1, LIMIT_NUMBER}, 1);
}

static CallNeed save_take(Stage *stage, Call *call)
{
    if (call->arguments.name) { // of an arc
        shooting_start(stage, call);
    } else {
        retaking_start(stage, call);
    }
    return CALL_NEEDS_NOTHING;
}

static const Op op_table[] = {
    {"join", ROLE_VIEWER, read_join, stage_join, SCRIPT_IGNORES, .takes_token = true,
     .is_join = true},
    {"watch", ROLE_VIEWER, read_watch, stage_watch, SCRIPT_IGNORES, .is_prompt = true},
    {"play_arc", ROLE_AUTHOR, read_play_arc, stage_direct, SCRIPT_RUNS},
    {"plan", ROLE_AUTHOR, read_play_arc, stage_plan, SCRIPT_IGNORES},
    {"rehearse", ROLE_AUTHOR, rehearsing_read, rehearsing_start},
    {"command", ROLE_PLAYER, NULL, stage_direct, SCRIPT_RUNS},
    {"stop", ROLE_PLAYER, NULL, stage_direct, SCRIPT_RUNS},
    {"possess", ROLE_PLAYER, NULL, stage_direct, SCRIPT_RUNS, .is_rationed = true},
    {"release", ROLE_PLAYER, NULL, stage_direct, SCRIPT_RUNS, .is_rationed = true},
    {"walk", ROLE_PLAYER, NULL, stage_direct, SCRIPT_RUNS, .is_rationed = true},
    {"touch", ROLE_PLAYER, NULL, stage_direct, SCRIPT_RUNS, .is_rationed = true},
    {"grasp", ROLE_PLAYER, NULL, stage_direct, SCRIPT_RUNS, .is_rationed = true},
    {"carry", ROLE_PLAYER, NULL, stage_direct, SCRIPT_RUNS, .is_rationed = true},
    {"drop", ROLE_PLAYER, NULL, stage_direct, SCRIPT_RUNS, .is_rationed = true},
    {"add", ROLE_PLAYER, NULL, stage_direct, SCRIPT_RUNS, .is_rationed = true},
    {"draw", ROLE_PLAYER, NULL, stage_direct, SCRIPT_RUNS, .is_rationed = true},
    {"drive", ROLE_PLAYER, NULL, stage_direct, SCRIPT_RUNS},
    {"stimulus", ROLE_PLAYER, NULL, stage_direct, SCRIPT_RUNS},
    {"spawn", ROLE_PLAYER, NULL, stage_direct, SCRIPT_RUNS, .is_rationed = true},
    {"remove", ROLE_PLAYER, NULL, stage_direct, SCRIPT_RUNS, .is_rationed = true},
    {"why", ROLE_VIEWER, NULL, stage_ask, SCRIPT_ASKS, .is_rationed = true},
    {"offers", ROLE_VIEWER, NULL, stage_ask, SCRIPT_ASKS, .is_rationed = true},
    {"pause", ROLE_AUTHOR, read_pause, stage_pause, SCRIPT_IGNORES, .is_prompt = true},
    {"resume", ROLE_AUTHOR, read_nothing, stage_pause, SCRIPT_IGNORES, .is_prompt = true},
    {"step", ROLE_AUTHOR, read_step, stage_step, SCRIPT_IGNORES, .is_slow = true},
    {"speed", ROLE_AUTHOR, read_speed, stage_speed, SCRIPT_IGNORES, .is_prompt = true},
    {"reset", ROLE_AUTHOR, read_reset, stage_reset, SCRIPT_REFUSES},
    {"status", ROLE_VIEWER, read_status, stage_status, SCRIPT_IGNORES},
    {"inspect", ROLE_VIEWER, read_inspect, stage_inspect, SCRIPT_IGNORES},
    {"timeline", ROLE_VIEWER, travel_read_timeline, travel_timeline},
    {"seek", ROLE_VIEWER, travel_read_seek, travel_seek, .is_slow = true},
    {"branch", ROLE_AUTHOR, travel_read_branch, travel_branch, .is_slow = true},
    {"replay", ROLE_AUTHOR, travel_read_replay, travel_replay},
    {"cancel", ROLE_VIEWER, read_cancel, stage_cancel, .is_prompt = true},
    {"sign_in", ROLE_VIEWER, sharing_read_sign_in, .attend = sharing_sign_in, .takes_token = true},
    {"share", ROLE_AUTHOR, sharing_read_share, .attend = sharing_share},
    {"tokens", ROLE_AUTHOR, read_nothing, .attend = sharing_list},
    {"revoke", ROLE_AUTHOR, sharing_read_revoke, .attend = sharing_revoke},
    {"presence", ROLE_AUTHOR, presence_read, stage_presence, .is_prompt = true},
    {"edit", ROLE_AUTHOR, forms_edit, .write = revising_edit, .is_batched = true},
    {"rename", ROLE_AUTHOR, forms_rename, .write = revising_rename},
    {"upload", ROLE_AUTHOR, forms_upload, .write = retracing_upload},
    {"undo", ROLE_AUTHOR, forms_undo, .write = retracing_undo},
    {"redo", ROLE_AUTHOR, forms_undo, .write = retracing_undo},
    {"restore", ROLE_AUTHOR, forms_restore, .write = retracing_restore},
    {"check", ROLE_AUTHOR, forms_check, .write = revising_check},
    {"document", ROLE_VIEWER, forms_document, .write = consulting_document, .is_slow = true},
    {"download", ROLE_AUTHOR, forms_download, .write = consulting_download},
    {"uses", ROLE_AUTHOR, forms_path, .write = consulting_uses},
    {"history", ROLE_AUTHOR, forms_history, .write = consulting_history},
    {"versions", ROLE_AUTHOR, read_nothing, .write = consulting_versions},
    {"save_version", ROLE_AUTHOR, forms_save_version, .write = consulting_save_version},
    {"delete_version", ROLE_AUTHOR, forms_delete_version, .write = consulting_delete_version},
    {"resolve", ROLE_AUTHOR, forms_path, .write = consulting_resolve},
    {"save_take", ROLE_AUTHOR, take_forms_save, save_take},
    {"takes", ROLE_VIEWER, read_nothing, .write = catalogue_list, .is_slow = true},
    {"take", ROLE_VIEWER, take_forms_take, .write = catalogue_get, .is_slow = true},
    {"rename_take", ROLE_AUTHOR, take_forms_rename, .write = catalogue_rename},
    {"delete_take", ROLE_AUTHOR, take_forms_take, .write = catalogue_delete},
    {"comment", ROLE_AUTHOR, take_forms_comment, .write = catalogue_comment},
    {"delete_comment", ROLE_AUTHOR, take_forms_delete_comment, .write = catalogue_delete_comment},
    {"hide", ROLE_AUTHOR, take_forms_hide, .write = catalogue_hide},
    {"attach", ROLE_AUTHOR, importing_read_attach, .attend = importing_attach},
    {"read_map", ROLE_AUTHOR, importing_read_preview, .attend = importing_preview},
    {"replace_ground", ROLE_AUTHOR, importing_read_replace, .write = importing_replace_ground},
    {"create_world", ROLE_AUTHOR, shelf_read_create, .attend = shelf_create,
     .needs_all_worlds = true},
    {"delete_world", ROLE_AUTHOR, shelf_read_delete, .attend = shelf_send_delete,
     .write = shelf_delete, .needs_all_worlds = true},
};

const Op ops_leave = {"leave", .run = stage_leave, .is_prompt = true};
const Op ops_want = {"want", .run = stage_take_wants, .is_prompt = true};

const Op *ops_find(Item *request, ErrorCode *code)
{
    *code = ERROR_BAD_REQUEST;
    if (!json_is_object(request->json)) {
        ITEM_FAULT(request, "a request is an object, such as {\"id\": 1, \"op\": \"stop\"}");
        return NULL;
    }
    const Item *item = item_need(request, "op", "\"play_arc\"");
    const char *name = field_name(item);
    if (!name) {
        return NULL;
    }
    Hint hint = item_hint(item, name);
    for (const Op *op = op_table; op < op_table + COUNT_OF(op_table); op++) {
        if (strcmp(op->name, name) == 0) {
            return op;
        }
        hint_offer(&hint, op->name);
    }
    *code = ERROR_UNKNOWN_OP;
    item_unknown(item, AT_VALUE, FAULT_MALFORMED, "op", name, &hint);
    return NULL;
}

static bool is_deeper(json_t *json, uint32_t most_depth)
{
    if (!json_is_array(json) && !json_is_object(json)) {
        return false;
    }
    bool is_over = most_depth == 0;
    for (size_t i = 0; !is_over && i < json_array_size(json); i++) {
        is_over = is_deeper(json_array_get(json, i), most_depth - 1);
    }
    for (void *at = json_object_iter(json); !is_over && at; at = json_object_iter_next(json, at)) {
        is_over = is_deeper(json_object_iter_value(at), most_depth - 1);
    }
    return is_over;
}

// A request with a NUL or a huge integer is JSON all the same, and its sender waits for its id.
static json_t *salvage_id(const char *text, size_t size)
{
    json_t *body = json_loadb(text, size, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
    json_t *id = json_object_get(body, "id");
    double number = json_real_value(id);
    bool is_whole = json_is_real(id) && fabs(number) <= LARGEST_SEED && number == floor(number);
    json_t *salvaged =
        is_whole ? json_pack("{s:I}", "id", (json_int_t)number) : json_pack("{s:O*}", "id", id);
    json_decref(body);
    return salvaged;
}

// Unseen by their authors, C clients send a string's terminator, and .NET ones a byte-order mark.
static bool parse(Call *call, const char *text, size_t size)
{
    static const char mark[] = "\xEF\xBB\xBF";
    size_t start = size >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
    size_t end = size;
    while (end > start && text[end - 1] == '\0') {
        end--;
    }
    json_error_t error;
    call->body = json_loadb(text + start, end - start, JSON_DECODE_ANY, &error);
    if (!call->body) {
        call->body = salvage_id(text + start, end - start);
        bool has_more = json_error_code(&error) == json_error_end_of_input_expected;
        call_refuse(call, ERROR_BAD_REQUEST, "the request is not JSON: %s, at byte %zu%s",
                    error.text, start + (size_t)error.position,
                    has_more ? "; a message holds one request" : "");
    } else if (is_deeper(call->body, LIMIT_REQUEST_DEPTH)) {
        call_refuse(call, ERROR_BAD_REQUEST, "a request nests at most %d deep",
                    LIMIT_REQUEST_DEPTH);
    }
    return !call->is_refused;
}

void ops_read(Call *call, const char *text, size_t size)
{
    if (!parse(call, text, size)) {
        return;
    }
    Arena arena = {0};
    Faults faults = {0};
    Source source = {.faults = &faults, .arena = &arena};
    Item *request = item_root(&source, call->body);
    ErrorCode code = ERROR_BAD_REQUEST;
    call->op = ops_find(request, &code);
    if (call->op && call->op->read) {
        call->op->read(request, &call->arguments);
    }
    if (faults.error_count > 0) {
        call_refuse_for_faults(call, code, &faults);
    } else if (call->arguments.protocol > PROTOCOL_VERSION) {
        call_refuse(call, ERROR_UNSUPPORTED,
                    "this daemon speaks protocol %d, not %u; ask for %d, or update the daemon",
                    PROTOCOL_VERSION, call->arguments.protocol, PROTOCOL_VERSION);
    }
    faults_free(&faults);
    arena_free(&arena);
}
