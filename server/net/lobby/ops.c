#include "net/lobby/ops.h"

#include "format/json/field.h"
#include "net/desk/catalogue.h"
#include "net/desk/consulting.h"
#include "net/desk/forms.h"
#include "net/desk/retracing.h"
#include "net/desk/revising.h"
#include "net/host/bounds.h"
#include "net/lobby/importing.h"
#include "net/lobby/sharing.h"
#include "net/lobby/shelf.h"
#include "net/stage/attendance.h"
#include "net/stage/commands.h"
#include "net/stage/controls.h"
#include "net/stage/planning.h"
#include "net/stage/queries.h"
#include "net/stage/rehearsing.h"
#include "net/stage/travel.h"
#include "net/takes/forms.h"
#include "net/takes/retaking.h"
#include "net/takes/shooting.h"

#include <string.h>

static void read_nothing(Item *request, Arguments *arguments)
{
    (void)arguments;
    item_is_record(request, OP_FIELDS("op"));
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
    {"join", ROLE_VIEWER, attendance_read_join, attendance_join, SCRIPT_IGNORES,
     .takes_token = true, .is_join = true},
    {"watch", ROLE_VIEWER, attendance_read_watch, attendance_watch, SCRIPT_IGNORES,
     .is_prompt = true},
    {"play_arc", ROLE_AUTHOR, commands_read_play_arc, commands_give, SCRIPT_RUNS},
    {"plan", ROLE_AUTHOR, commands_read_play_arc, planning_go_on, SCRIPT_IGNORES},
    {"rehearse", ROLE_AUTHOR, rehearsing_read, rehearsing_start},
    {"command", ROLE_PLAYER, NULL, commands_give, SCRIPT_RUNS},
    {"stop", ROLE_PLAYER, NULL, commands_give, SCRIPT_RUNS},
    {"possess", ROLE_PLAYER, NULL, commands_give, SCRIPT_RUNS, .is_rationed = true},
    {"release", ROLE_PLAYER, NULL, commands_give, SCRIPT_RUNS, .is_rationed = true},
    {"walk", ROLE_PLAYER, NULL, commands_give, SCRIPT_RUNS, .is_rationed = true},
    {"touch", ROLE_PLAYER, NULL, commands_give, SCRIPT_RUNS, .is_rationed = true},
    {"grasp", ROLE_PLAYER, NULL, commands_give, SCRIPT_RUNS, .is_rationed = true},
    {"carry", ROLE_PLAYER, NULL, commands_give, SCRIPT_RUNS, .is_rationed = true},
    {"drop", ROLE_PLAYER, NULL, commands_give, SCRIPT_RUNS, .is_rationed = true},
    {"add", ROLE_PLAYER, NULL, commands_give, SCRIPT_RUNS, .is_rationed = true},
    {"draw", ROLE_PLAYER, NULL, commands_give, SCRIPT_RUNS, .is_rationed = true},
    {"drive", ROLE_PLAYER, NULL, commands_give, SCRIPT_RUNS},
    {"stimulus", ROLE_PLAYER, NULL, commands_give, SCRIPT_RUNS},
    {"spawn", ROLE_PLAYER, NULL, commands_give, SCRIPT_RUNS, .is_rationed = true},
    {"remove", ROLE_PLAYER, NULL, commands_give, SCRIPT_RUNS, .is_rationed = true},
    {"why", ROLE_VIEWER, NULL, queries_ask, SCRIPT_ASKS, .is_rationed = true},
    {"offers", ROLE_VIEWER, NULL, queries_ask, SCRIPT_ASKS, .is_rationed = true},
    {"pause", ROLE_AUTHOR, controls_read_pause, controls_pause, SCRIPT_IGNORES, .is_prompt = true},
    {"resume", ROLE_AUTHOR, read_nothing, controls_pause, SCRIPT_IGNORES, .is_prompt = true},
    {"step", ROLE_AUTHOR, controls_read_step, controls_step, SCRIPT_IGNORES, .is_slow = true},
    {"speed", ROLE_AUTHOR, controls_read_speed, controls_speed, SCRIPT_IGNORES, .is_prompt = true},
    {"reset", ROLE_AUTHOR, controls_read_reset, controls_reset, SCRIPT_REFUSES},
    {"status", ROLE_VIEWER, queries_read_status, queries_status, SCRIPT_IGNORES},
    {"inspect", ROLE_VIEWER, queries_read_inspect, queries_inspect, SCRIPT_IGNORES},
    {"timeline", ROLE_VIEWER, travel_read_timeline, travel_timeline},
    {"seek", ROLE_VIEWER, travel_read_seek, travel_seek, .is_slow = true},
    {"branch", ROLE_AUTHOR, travel_read_branch, travel_branch, .is_slow = true},
    {"replay", ROLE_AUTHOR, travel_read_replay, travel_replay},
    {"cancel", ROLE_VIEWER, controls_read_cancel, controls_cancel, .is_prompt = true},
    {"sign_in", ROLE_VIEWER, sharing_read_sign_in, .attend = sharing_sign_in, .takes_token = true},
    {"share", ROLE_AUTHOR, sharing_read_share, .attend = sharing_share},
    {"tokens", ROLE_AUTHOR, read_nothing, .attend = sharing_list},
    {"revoke", ROLE_AUTHOR, sharing_read_revoke, .attend = sharing_revoke},
    {"presence", ROLE_AUTHOR, presence_read, attendance_presence, .is_prompt = true},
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

void ops_read(Call *call, const char *text, size_t size)
{
    if (!call_parse(call, text, size)) {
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
