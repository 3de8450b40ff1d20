#include "net/host/mailbox.h"

void mailbox_init(Mailbox *mailbox)
{
    uv_mutex_init(&mailbox->lock);
    uv_cond_init(&mailbox->has_news);
}

void mailbox_free(Mailbox *mailbox)
{
    uv_cond_destroy(&mailbox->has_news);
    uv_mutex_destroy(&mailbox->lock);
}

void mailbox_lock(Mailbox *mailbox)
{
    uv_mutex_lock(&mailbox->lock);
}

void mailbox_unlock(Mailbox *mailbox)
{
    uv_mutex_unlock(&mailbox->lock);
}

void mailbox_send(Mailbox *mailbox)
{
    mailbox->has_mail = true;
    uv_cond_signal(&mailbox->has_news);
    mailbox_unlock(mailbox);
}

void mailbox_raise(Mailbox *mailbox, bool *flag)
{
    mailbox_lock(mailbox);
    *flag = true;
    mailbox_send(mailbox);
}

void mailbox_wait(Mailbox *mailbox, uint64_t until_ns)
{
    mailbox_lock(mailbox);
    for (uint64_t now_ns = uv_hrtime(); !mailbox->has_mail && now_ns < until_ns;
         now_ns = uv_hrtime()) {
        if (until_ns == MAILBOX_NEVER) {
            uv_cond_wait(&mailbox->has_news, &mailbox->lock);
        } else {
            uv_cond_timedwait(&mailbox->has_news, &mailbox->lock, until_ns - now_ns);
        }
    }
    mailbox->has_mail = false;
}
