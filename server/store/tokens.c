#include "store/tokens.h"

#include <sodium.h>
#include <stdio.h>
#include <time.h>

// The prefix lets people and scanners of secrets know a token when they see one.
#define TOKEN_PREFIX "wk_"
#define SELECT_GRANTS "SELECT id, role, world, name, maker, made_ms FROM tokens "

enum {
    SHORTEST_MASKED = 16, // so that one with its end cut off is caught, and a mere name is not
    SECRET_BYTES = 32,
    HASH_TEXT_BYTES = 2 * crypto_generichash_BYTES + 1,
};

const char *const role_names[] = {"viewer", "player", "author", NULL};

const char *role_name(Role role)
{
    return role == ROLE_NONE ? NULL : role_names[role - ROLE_VIEWER];
}

Role role_find(const char *name)
{
    for (Role role = ROLE_VIEWER; role <= ROLE_AUTHOR; role++) {
        if (strcmp(role_name(role), name) == 0) {
            return role;
        }
    }
    return ROLE_NONE;
}

static const char *null_if_empty(const char *text)
{
    return *text ? text : NULL;
}

Grant grant_make(Role role, const char *world, const char *name)
{
    Grant grant = {.role = role};
    text_copy_fitting(grant.world, sizeof grant.world, world ? world : "");
    text_copy_fitting(grant.name, sizeof grant.name, name ? name : "");
    return grant;
}

bool grant_covers(const Grant *grant, const char *world)
{
    return grant->role != ROLE_NONE && (!*grant->world || strcmp(grant->world, world) == 0);
}

void grant_write(const Grant *grant, Writer *out)
{
    writer_count(out, "token_id", (uint64_t)grant->id);
    writer_string(out, "role", role_name(grant->role));
    writer_string(out, "world", null_if_empty(grant->world));
    writer_string(out, "name", null_if_empty(grant->name));
    writer_count(out, "maker", (uint64_t)grant->maker);
    writer_count(out, "made_ms", (uint64_t)grant->made_ms);
}

static void start_sodium(void)
{
    if (sodium_init() < 0) {
        abort();
    }
}

// A token is 256 random bits, so it needs neither a salt nor a slow hash.
static void hash_token(const char *token, char text[HASH_TEXT_BYTES])
{
    unsigned char hash[crypto_generichash_BYTES];
    start_sodium();
    crypto_generichash(hash, sizeof hash, (const unsigned char *)token, strlen(token), NULL, 0);
    sodium_bin2hex(text, HASH_TEXT_BYTES, hash, sizeof hash);
}

static void invent_token(char token[TOKEN_BYTES])
{
    unsigned char secret[SECRET_BYTES];
    start_sodium();
    randombytes_buf(secret, sizeof secret);
    size_t length = (size_t)snprintf(token, TOKEN_BYTES, TOKEN_PREFIX);
    sodium_bin2base64(token + length, TOKEN_BYTES - length, secret, sizeof secret,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

void tokens_mask(char *text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    for (char *at = strstr(text, TOKEN_PREFIX); at; at = strstr(at, TOKEN_PREFIX)) {
        at += strlen(TOKEN_PREFIX);
        size_t length = strspn(at, digits);
        memset(at, '*', length >= SHORTEST_MASKED ? length : 0);
    }
}

bool tokens_make(Database *database, Grant *grant, char token[TOKEN_BYTES])
{
    Row *row = database_run(database, "SELECT count(*) FROM tokens", NULL, 0);
    if (row && row_whole(row, 0) >= LIMIT_TOKENS) {
        return false;
    }
    char hash[HASH_TEXT_BYTES];
    invent_token(token);
    hash_token(token, hash);
    grant->made_ms = (int64_t)time(NULL) * 1000;
    row =
        DATABASE_RUN(database,
                     "INSERT INTO tokens (hash, role, world, name, maker, made_ms) "
                     "VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
                     bind_text(hash), bind_text(role_name(grant->role)),
                     bind_text(null_if_empty(grant->world)), bind_text(null_if_empty(grant->name)),
                     bind_whole(grant->maker), bind_whole(grant->made_ms));
    grant->id = row ? row_whole(row, 0) : 0;
    return true;
}

static Grant read_grant(Row *row)
{
    if (!row) {
        return (Grant){0};
    }
    Grant grant = grant_make(role_find(row_text(row, 1)), row_text(row, 2), row_text(row, 3));
    grant.id = row_whole(row, 0);
    grant.maker = row_whole(row, 4);
    grant.made_ms = row_whole(row, 5);
    return grant;
}

Grant tokens_find(Database *database, const char *token)
{
    char hash[HASH_TEXT_BYTES];
    hash_token(token, hash);
    return read_grant(DATABASE_RUN(database, SELECT_GRANTS "WHERE hash = ?", bind_text(hash)));
}

Grant tokens_get(Database *database, int64_t id)
{
    return read_grant(DATABASE_RUN(database, SELECT_GRANTS "WHERE id = ?", bind_whole(id)));
}

Grants tokens_list(Database *database)
{
    Grants grants = {0};
    for (Row *row = database_run(database, SELECT_GRANTS "ORDER BY id", NULL, 0); row;
         row = database_next(database, row)) {
        ARRAY_PUSH(&grants, read_grant(row));
    }
    return grants;
}

// Or an author could keep a way in by sharing with themselves.
uint32_t tokens_revoke(Database *database, int64_t id)
{
    uint32_t count = 0;
    for (Row *row = DATABASE_RUN(database,
                                 "WITH RECURSIVE family (id) AS ("
                                 "  SELECT id FROM tokens WHERE id = ? UNION ALL"
                                 "  SELECT tokens.id FROM tokens JOIN family ON maker = family.id) "
                                 "DELETE FROM tokens WHERE id IN family RETURNING id",
                                 bind_whole(id));
         row; row = database_next(database, row)) {
        count++;
    }
    return count;
}

void tokens_revoke_world(Database *database, const char *world)
{
    DATABASE_RUN(database, "DELETE FROM tokens WHERE world = ?", bind_text(world));
}

int64_t tokens_revoked_count(Database *database)
{
    Row *row = database_run(
        database,
        "SELECT seq - (SELECT count(*) FROM tokens) FROM sqlite_sequence WHERE name = 'tokens'",
        NULL, 0);
    return row ? row_whole(row, 0) : 0;
}
