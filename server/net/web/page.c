#include "net/web/page.h"

Page page_notice(unsigned status, const char *text)
{
    Page page = {status, "text/plain; charset=utf-8"};
    text_printf(&page.body, "%s\n", text);
    return page;
}

void page_free(Page *page)
{
    ARRAY_FREE(&page->body);
    ARRAY_FREE(&page->headers);
}

void page_write_heading(Text *out, const char *name, const char *type, const char *help)
{
    text_printf(out, "# HELP walkon_%s %s\n", name, help);
    text_printf(out, "# TYPE walkon_%s %s\n", name, type);
}

void page_write_total(Text *out, const char *name, const char *type, const char *help, double value)
{
    page_write_heading(out, name, type, help);
    text_printf(out, "walkon_%s %.15g\n", name, value);
}

void delivery_announce(Delivery *delivery)
{
    delivery->is_ready = true;
    delivery->on_ready(delivery->reader);
}

Text delivery_take(Delivery *delivery)
{
    Text helping = delivery->helping;
    delivery->helping = (Text){0};
    delivery->is_ready = false;
    if (!delivery->is_last) {
        delivery->prepare_next(delivery);
    }
    return helping;
}

void delivery_release(Delivery *delivery)
{
    if (delivery) {
        page_free(&delivery->head);
        ARRAY_FREE(&delivery->helping);
        delivery->release(delivery);
    }
}
