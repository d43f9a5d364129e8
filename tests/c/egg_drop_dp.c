/* Egg dropping: the minimum number of drops in the worst case, for `floors eggs`.
 * Technique: dynamic programming over floors and eggs. See src/bin/egg_drop_dp.rs. */
#include <stdio.h>

#define MAX_FLOORS 1000
#define MAX_EGGS 10

/* f[n][m] is the minimum number of drops for n floors and m eggs. f[0][m] stays 0. */
static int f[MAX_FLOORS + 1][MAX_EGGS + 1];

static int max(int a, int b) {
    return a > b ? a : b;
}

int main(void) {
    int floors, eggs;
    while (scanf("%d %d", &floors, &eggs) == 2) {
        /* Base case: one egg allows only a linear search from the bottom. */
        for (int n = 1; n <= floors; n++) f[n][1] = n;

        for (int m = 2; m <= eggs; m++) {
            for (int n = 1; n <= floors; n++) {
                /* n is an upper bound. Try each floor i for the first drop. */
                f[n][m] = n;
                for (int i = 1; i <= n; i++) {
                    int if_broken = f[i - 1][m - 1];
                    int if_intact = f[n - i][m];
                    int drops = 1 + max(if_broken, if_intact);
                    if (drops < f[n][m]) f[n][m] = drops;
                }
            }
        }
        printf("%d\n", f[floors][eggs]);
    }
    return 0;
}
