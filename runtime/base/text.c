#include "runtime/base/text.h"

#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

char *text_read_file(const char *path, size_t limit, size_t *length, struct fault *fault) {
    FILE *file = fopen(path, "rbe");
    char *text = file ? malloc(limit + 1) : NULL;
    *length = text ? fread(text, 1, limit + 1, file) : 0;
    bool read = text && !ferror(file);
    if (!read)
        fault_set(fault, errno == ENOMEM ? FAULT_MEMORY : FAULT_FILE, "cannot read %s: %s", path,
                  strerror(errno));
    else if (*length > limit)
        read = fail(fault, FAULT_FILE, "%s is larger than %s; is it the right file?", path,
                    size_text((double)limit).text);
    if (file)
        fclose(file);
    if (read)
        return text;
    free(text);
    return NULL;
}

/* UTF-16 without a byte-order mark is recognised by the zero byte in its first character. */
static const char *encoding_of(const uint8_t *bytes, size_t length) {
    if (length < 2 || length % 2)
        return "UTF-8";
    if ((bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] && !bytes[1]))
        return "UTF-16LE";
    return (bytes[0] == 0xfe && bytes[1] == 0xff) || (!bytes[0] && bytes[1]) ? "UTF-16BE" : "UTF-8";
}

bool text_open_decoder(iconv_t *decoder, struct slice start) {
    *decoder = iconv_open("WCHAR_T", encoding_of((const uint8_t *)start.at, start.length));
    return (intptr_t)*decoder != -1;
}

static uint32_t plain_form(uint32_t character) {
    if (character >= 0xff01 && character <= 0xff5e) /* full-width forms, in ASCII's order */
        return character - 0xff01 + '!';
    switch (character) {
    case 0xa0:
    case 0x202f:
    case 0xfeff:
        return ' ';
    case 0xd7:
        return 'x';
    case 0x2212:
        return '-';
    default:
        return character <= 0x10ffff ? character : '?';
    }
}

static char *put_utf8(uint32_t character, char *out) {
    unsigned tail = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    *out++ = (char)((tail ? 0xff80 >> tail : 0) | character >> 6 * tail);
    while (tail--)
        *out++ = (char)(0x80 | (character >> 6 * tail & 0x3f));
    return out;
}

bool text_convert(iconv_t decoder, struct slice *bytes, bool is_last, char *out) {
    enum { LONGEST_CHARACTER = 4 };
    bool is_text = true;
    while (bytes->length >= (is_last ? 1 : LONGEST_CHARACTER)) {
        wchar_t characters[1024], *end = characters;
        size_t room = sizeof characters;
        iconv(decoder, (char **)&bytes->at, &bytes->length, (char **)&end, &room);
        if (end == characters && bytes->length) {
            *end++ = (uint8_t)*bytes->at++;
            bytes->length--;
        }
        for (const wchar_t *character = characters; character < end; character++) {
            is_text &= *character != 0;
            if (*character < 0x80)
                *out++ = (char)*character;
            else
                out = put_utf8(plain_form((uint32_t)*character), out);
        }
    }
    *out = '\0';
    return is_text;
}

char *text_decode_utf8(const char *source, struct slice bytes, struct fault *fault) {
    iconv_t decoder;
    bool opened = text_open_decoder(&decoder, bytes);
    char *text = opened ? malloc(2 * bytes.length + 1) : NULL;
    bool decoded = (text || out_of_memory(fault, source)) &&
                   (text_convert(decoder, &bytes, true, text) ||
                    fail(fault, FAULT_FILE, "%s is not a text file", source));
    if (opened)
        iconv_close(decoder);
    if (decoded)
        return text;
    free(text);
    return NULL;
}

char *text_decode(const char *source, const char *bytes, size_t length, struct fault *fault) {
    char *text = text_decode_utf8(source, (struct slice){bytes, length}, fault), *out = text;
    if (!text)
        return NULL;
    for (const char *at = text; *at; at++)
        if (!continues_character(*at))
            *out++ = (char)(*at & 0x80 ? '?' : *at);
    *out = '\0';
    return text;
}

bool lines_next(struct lines *lines, struct slice *line) {
    if (!*lines->next)
        return false;
    *line = (struct slice){lines->next, strcspn(lines->next, "\r\n")};
    lines->next += line->length;
    lines->next += *lines->next == '\r';
    lines->next += *lines->next == '\n';
    lines->number++;
    return true;
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

struct slice slice_trim(struct slice text) {
    for (; text.length && is_blank(*text.at); text.length--)
        text.at++;
    while (text.length && is_blank(text.at[text.length - 1]))
        text.length--;
    return text;
}

bool text_number(const char **text, double *number) {
    /* strtod gets a copy of the decimal characters alone, since it would also read "0x3" and
     * "inf". */
    char digits[400], *end = digits;
    size_t length = strspn(*text, "0123456789+-.eE");
    length = length < sizeof digits ? length : 0;
    memcpy(digits, *text, length);
    digits[length] = '\0';
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (c_locale) {
        *number = strtod_l(digits, &end, c_locale);
        freelocale(c_locale);
    }
    *text += end - digits;
    return end != digits && isfinite(*number);
}

int text_choice(const char *word, const char *const *names, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        if (strcasecmp(word, names[i]) == 0)
            return (int)i;
    return -1;
}
