// The fields of the requests that a desk answers.
#pragma once

#include "format/json/item.h"
#include "net/client/call.h"

void forms_edit(Item *request, Arguments *arguments);
void forms_rename(Item *request, Arguments *arguments);
void forms_upload(Item *request, Arguments *arguments);
void forms_restore(Item *request, Arguments *arguments);
void forms_undo(Item *request, Arguments *arguments);
void forms_check(Item *request, Arguments *arguments);
void forms_document(Item *request, Arguments *arguments);
void forms_download(Item *request, Arguments *arguments);
void forms_path(Item *request, Arguments *arguments);
void forms_history(Item *request, Arguments *arguments);
void forms_save_version(Item *request, Arguments *arguments);
void forms_delete_version(Item *request, Arguments *arguments);

// A name that is given to something, and so cannot be empty.
const char *forms_new_name(const Item *item);
// The text of a world file, or NULL.
const char *forms_text(const Item *item);
