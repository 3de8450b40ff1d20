// Checks the fields of the requests about takes.
#pragma once

#include "format/json/item.h"
#include "net/client/call.h"

void take_forms_save(Item *request, Arguments *arguments);
// For those that have only a `take`.
void take_forms_take(Item *request, Arguments *arguments);
void take_forms_rename(Item *request, Arguments *arguments);
void take_forms_comment(Item *request, Arguments *arguments);
void take_forms_delete_comment(Item *request, Arguments *arguments);
void take_forms_hide(Item *request, Arguments *arguments);
