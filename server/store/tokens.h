// Access tokens. Only a hash of each is kept. What takes a database belongs inside a transaction.
#pragma once

#include "format/report/writer.h"
#include "model/bounds.h"
#include "store/database.h"

enum {
    LIMIT_TOKENS = 10000,
    TOKEN_BYTES = 48, // with the terminator
};

// Each may do all that those before it may.
typedef enum {
    ROLE_NONE,
    ROLE_VIEWER,
    ROLE_PLAYER,
    ROLE_AUTHOR,
} Role;

// What a token allows. All zeroes allows nothing.
typedef struct {
    int64_t id; // from 1; 0 where no token is needed
    Role role;
    char world[LIMIT_NAME_BYTES + 1]; // empty for all
    char name[LIMIT_NAME_BYTES + 1];  // a label; may be empty
    int64_t maker;                    // the token of the author who shared it, or 0
    int64_t made_ms;                  // since 1970
} Grant;

typedef ARRAY(Grant) Grants;

// From ROLE_VIEWER on, and then NULL.
extern const char *const role_names[];

const char *role_name(Role role);
// ROLE_NONE for an unknown name.
Role role_find(const char *name);

// The world and the name may be NULL.
Grant grant_make(Role role, const char *world, const char *name);
// An empty `world` stands for all of them.
bool grant_covers(const Grant *grant, const char *world);
// Adds its members to an open object.
void grant_write(const Grant *grant, Writer *out);

// Stores a grant under a new token, and gives it its id and time. False if there are too many.
bool tokens_make(Database *database, Grant *grant, char token[TOKEN_BYTES]);
// These give all zeroes if there is no such token.
Grant tokens_find(Database *database, const char *token);
Grant tokens_get(Database *database, int64_t id);
// The oldest first.
Grants tokens_list(Database *database);
// Revokes all that were shared with it too, and returns how many that makes.
uint32_t tokens_revoke(Database *database, int64_t id);
// Revokes those that are for just this world.
void tokens_revoke_world(Database *database, const char *world);
// How many have ever been revoked.
int64_t tokens_revoked_count(Database *database);

// Puts stars over whatever looks like a token, such as one that was pasted as a name.
void tokens_mask(char *text);
