/* Prints a random input for magic_index. The last argument is the seed. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    /* The input must be reproducible from the seed, so do not call srand(time(0)). */
    srand(atoi(argv[argc - 1]));
    int n = 1 + rand() % 10;
    int value = rand() % 9 - 4;
    printf("%d\n", n);
    for (int i = 0; i < n; i++) {
        printf("%d%c", value, i + 1 < n ? ' ' : '\n');
        value += rand() % 4;
    }
    return 0;
}
