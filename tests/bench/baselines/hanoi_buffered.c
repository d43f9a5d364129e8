/* An optimized solution: every line preformatted, one fixed-size copy per move. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char buffer[1 << 16], lines[65][3][3][32];
static size_t buffer_length, line_lengths[65];

static void flush_buffer(void) {
    for (size_t offset = 0; offset < buffer_length;) {
        ssize_t written = write(1, buffer + offset, buffer_length - offset);
        if (written < 0) _exit(1);
        offset += written;
    }
    buffer_length = 0;
}

static void move_tower(int discs, int from, int via, int to) {
    if (discs == 0) return;
    move_tower(discs - 1, from, to, via);
    if (buffer_length + 32 > sizeof buffer) flush_buffer();
    memcpy(buffer + buffer_length, lines[discs][from][to], 32);
    buffer_length += line_lengths[discs];
    move_tower(discs - 1, via, from, to);
}

int main(void) {
    for (int disc = 1; disc <= 64; disc++)
        for (int from = 0; from < 3; from++)
            for (int to = 0; to < 3; to++)
                line_lengths[disc] = sprintf(lines[disc][from][to], "Move sheet %d from %c to %c\n",
                                       disc, 'A' + from, 'A' + to);
    for (int discs; scanf("%d", &discs) == 1;) move_tower(discs, 0, 1, 2);
    flush_buffer();
}
