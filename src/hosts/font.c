/* A stroke font, laid out as Shadertoy's is: 16x16 cells in the order of the characters' codes. Red
 * is the glyph's coverage, green and blue the gradient of its distance, and alpha 1/2 plus that
 * distance, in cells. Codes past ASCII are empty. */
#include "hosts/stand_ins.h"

#include <sdf/math.h>

/* A glyph is polylines with spaces between them. A point is two digits: x from 0 to 4, and y from 0
 * to 8. The baseline is at 2, small letters reach 6, and capitals 8. */
/* clang-format off */
static const char *const GLYPHS[] = {
    /*   ! " # $ % & ' */ "", "2824 2222", "1816 3836", "1812 3832 0646 0444", "4717061535443303 2822", "0248 0717 3343", "4216172837360403122244", "2826",
    /* ( ) * + , - . / */ "38262432", "18262412", "2723 0644 0446", "2723 0545", "232211", "0545", "2222", "0248",
    /* 0 1 2 3 4 5 6 7 */ "120307183847433212 1436", "172822 1232", "07183847460242", "07183847463525 354443321203", "32380444", "480805354443321203", "38180703123243443505", "084812",
    /* 8 9 : ; < = > ? */ "15060718384746351504031232434435", "12324347381807061545", "2626 2323", "2626 232211", "470543", "0646 0444", "074503", "07183847462524 2222",
    /* @ A B C D E F G */ "3212030718384744242646", "022842 1434", "02083847463505 3544433202", "4738180703123243", "02083847433202", "48080242 0535", "480802 0535", "47381807031232434525",
    /* H I J K L M N O */ "0802 4842 0545", "1838 2822 1232", "4843321203", "0802 480542", "080242", "0208254842", "02084248", "120307183847433212",
    /* P Q R S T U V W */ "02083847463505", "120307183847433212 2441", "02083847463505 2542", "473818070615354443321203", "0848 2822", "080312324348", "082248", "0812253248",
    /* X Y Z [ \ ] ^ _ */ "0842 0248", "082548 2522", "08480242", "38181232", "0842", "18383212", "062846", "0141",
    /* ` a b c d e f g */ "1827", "16364542 4414031242", "08023243453606", "461605031242", "48421203051646", "044445361605031242", "48281712 0636", "421203051646413010",
    /* h i j k l m n o */ "0802 06364542", "162622 2828", "2636312010 3838", "0802 360442", "18282332", "0206364542 2622", "0206364542", "120305163645433212",
    /* p q r s t u v w */ "00063645433202", "40461605031242", "0602 05163645", "4616051434433202", "18132242 0636", "0603124246", "062246", "0612253246",
    /* x y z { | } ~   */ "0642 0246", "0622 461000", "06460242", "38272615242332", "2821", "18272635242312", "05163445"};
/* clang-format on */

/* In a cell whose sides are 1, with y upwards. */
static sdf_vec2 glyph_point(const char *digits) {
    return sdf_v2(0.5f + 0.075f * (float)(digits[0] - '2'),
                  0.11f + 0.08f * (float)(digits[1] - '0'));
}

/* From the nearest point of a glyph's strokes to p. */
static sdf_vec2 away_from_glyph(const char *strokes, sdf_vec2 p) {
    sdf_vec2 nearest = {1, 0};
    for (const char *at = strokes; *at; at += at[2] == ' ' ? 3 : 2) {
        if (!at[2] || at[2] == ' ') continue;
        sdf_vec2 from = sdf_sub2(p, glyph_point(at)),
                 along = sdf_sub2(glyph_point(at + 2), glyph_point(at));
        float share = sdf_saturate(sdf_dot2(from, along) / sdf_max(sdf_dot2(along, along), 1e-9f));
        sdf_vec2 away = sdf_sub2(from, sdf_scale2(along, share));
        if (sdf_dot2(away, away) < sdf_dot2(nearest, nearest)) nearest = away;
    }
    return nearest;
}

sdf_vec4 sdf__font_texel(int x, int y, int side) {
    const float HALF_STROKE = 0.035f;
    int cell = side / 16, code = y / cell * 16 + x / cell;
    sdf_vec2 p = {((float)(x % cell) + 0.5f) / (float)cell,
                  1 - ((float)(y % cell) + 0.5f) / (float)cell};
    sdf_vec2 away = away_from_glyph(code >= ' ' && code <= '~' ? GLYPHS[code - ' '] : "", p);
    float length = sdf_max(sdf_length2(away), 1e-6f), distance = length - HALF_STROKE;
    return (sdf_vec4){0.5f - distance * (float)cell, 0.5f + 0.5f * away.x / length,
                      0.5f - 0.5f * away.y / length, 0.5f + distance};
}
