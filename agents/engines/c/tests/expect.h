/* Checks that end the program with the place where they failed. */

#ifndef EXPECT_H
#define EXPECT_H

#include <breachwork.h>

#include <stdio.h>
#include <stdlib.h>

static inline void expect_at(bool holds, const char *text, const char *file, int line) {
    if (!holds) {
        (void)fprintf(stderr, "%s:%d: not so: %s\nThe last error: %s\n", file, line, text,
                      bw_last_error());
        abort();
    }
}

#define EXPECT(...) expect_at((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define OK(...) EXPECT((__VA_ARGS__) == BW_OK)

#endif
