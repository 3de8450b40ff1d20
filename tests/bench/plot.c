#include "plot.h"

#include <limits.h>
#include <stdio.h>

#define BAND_COLOR "#dbe5dc"

// In pixels.
enum {
    WIDTH = 420,
    HEIGHT = 300,
    LEFT = 52,
    RIGHT = WIDTH - 16,
    TOP = 40,
    BOTTOM = HEIGHT - 44,
    LEGEND_Y = 18,
    LEGEND_ENTRY = 112,
};

static const char *const marks[] = {
    "r='3.5' fill='#1f5fa8'",
    "r='4.5' fill='none' stroke='#c2571a' stroke-width='1.5'",
};

static Vec2 to_pixels(const Plot *plot, Vec2 point)
{
    return (Vec2){LEFT + (RIGHT - LEFT) * point.x / (plot->x.step * (float)plot->x.steps),
                  BOTTOM - (BOTTOM - TOP) * point.y / (plot->y.step * (float)plot->y.steps)};
}

static void draw_text(FILE *file, Vec2 at, const char *anchor, const char *text)
{
    fprintf(file, "<text x='%.0f' y='%.0f' text-anchor='%s'>%s</text>\n", at.x, at.y, anchor, text);
}

static void draw_mark(FILE *file, Vec2 at, size_t series)
{
    fprintf(file, "<circle cx='%.1f' cy='%.1f' %s/>\n", at.x, at.y, marks[series]);
}

static void draw_axes(FILE *file, const Plot *plot)
{
    char label[16];
    for (uint32_t i = 0; i <= plot->x.steps; i++) {
        float value = plot->x.step * (float)i;
        snprintf(label, sizeof label, "%g", value);
        draw_text(file, (Vec2){to_pixels(plot, (Vec2){value, 0}).x, BOTTOM + 16}, "middle", label);
    }
    for (uint32_t i = 0; i <= plot->y.steps; i++) {
        float value = plot->y.step * (float)i;
        float y = to_pixels(plot, (Vec2){0, value}).y;
        snprintf(label, sizeof label, "%g", value);
        draw_text(file, (Vec2){LEFT - 6, y + 4}, "end", label);
        fprintf(file, "<path d='M%d %.1fH%d' stroke='#0002'/>\n", LEFT, y, RIGHT);
    }
    draw_text(file, (Vec2){(LEFT + RIGHT) / 2.0f, HEIGHT - 8}, "middle", plot->x.title);
    fputs("<g transform='rotate(-90)'>", file);
    draw_text(file, (Vec2){-(TOP + BOTTOM) / 2.0f, 15}, "middle", plot->y.title);
    fputs("</g>\n", file);
}

// Along its top, and back along its bottom.
static void draw_band(FILE *file, const Plot *plot)
{
    uint32_t count = plot->wanted.count;
    fputs("<polygon fill='" BAND_COLOR "' points='", file);
    for (uint32_t i = 0; i < 2 * count; i++) {
        Vec2 point = plot->wanted.points[i < count ? i : 2 * count - 1 - i];
        point.y += i < count ? plot->tolerance : -plot->tolerance;
        point = to_pixels(plot, point);
        fprintf(file, "%.1f,%.1f ", point.x, point.y);
    }
    fputs("'/>\n", file);
}

static void draw(FILE *file, const Plot *plot)
{
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' fill='#222' "
            "font-family='sans-serif' font-size='12'>\n"
            "<rect width='100%%' height='100%%' fill='#fff'/>\n",
            WIDTH, HEIGHT);
    draw_band(file, plot);
    draw_axes(file, plot);
    Vec2 key = {LEFT, LEGEND_Y};
    const Vec2 to_name = {10, 4};
    for (size_t series = 0; series < COUNT_OF(plot->measured); series++) {
        const Series *measured = &plot->measured[series];
        for (uint32_t i = 0; i < measured->count; i++) {
            draw_mark(file, to_pixels(plot, measured->points[i]), series);
        }
        draw_mark(file, key, series);
        draw_text(file, vec2_add(key, to_name), "start", measured->name);
        key.x += LEGEND_ENTRY;
    }
    fprintf(file, "<path d='M%.0f %.0fh12' stroke='" BAND_COLOR "' stroke-width='12'/>\n",
            key.x - 6, key.y);
    draw_text(file, vec2_add(key, to_name), "start", plot->wanted.name);
    fputs("</svg>\n", file);
}

bool plot_write(const Plot *plot, const char *directory, const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", directory, name);
    FILE *file = fopen(path, "w");
    if (file) {
        draw(file, plot);
    }
    if (!file || fclose(file) != 0) {
        perror(path);
        return false;
    }
    return true;
}
