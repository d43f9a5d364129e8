/* Two eggs: the minimum number of drops in the worst case, for a number of floors.
 * Technique: triangular numbers. See src/bin/two_eggs.rs. */
#include <stdio.h>

int main(void) {
    long long floors;
    while (scanf("%lld", &floors) == 1) {
        /* x drops cover 1 + 2 + ... + x floors. */
        long long drops = 0;
        long long covered = 0;
        while (covered < floors) {
            drops++;
            covered += drops;
        }
        printf("%lld\n", drops);
    }
    return 0;
}
