/* The lower bound for output time: writes argv[1] bytes, and computes nothing. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char block[1 << 18];

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    memset(block, 'x', sizeof block);
    for (size_t remaining = strtoull(argv[1], NULL, 10); remaining > 0;) {
        ssize_t written = write(1, block, remaining < sizeof block ? remaining : sizeof block);
        if (written < 0) return 1;
        remaining -= written;
    }
}
