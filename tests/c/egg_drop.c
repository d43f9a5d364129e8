/* Egg dropping: the minimum number of drops in the worst case, for `floors eggs`.
 * Technique: dynamic programming over drops and eggs. See src/bin/egg_drop.rs. */
#include <stdio.h>

int main(void) {
    long long floors, eggs;
    while (scanf("%lld %lld", &floors, &eggs) == 2) {
        /* reach[e] is the number of floors that e eggs cover with `drops` drops. */
        long long reach[64] = {0};
        long long drops = 0;
        if (eggs > 63) eggs = 63;
        while (reach[eggs] < floors) {
            drops++;
            for (int e = eggs; e >= 1; e--) reach[e] += reach[e - 1] + 1;
        }
        printf("%lld\n", drops);
    }
    return 0;
}
