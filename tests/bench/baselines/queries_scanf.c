/* A typical solution to magic_index_queries: scanf, binary search and printf, no input validation. */
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    for (long n, m, sequence = 1; scanf("%ld", &n) == 1; sequence++) {
        long *x = malloc((n + 1) * sizeof *x);
        for (long i = 1; i <= n && scanf("%ld", &x[i]) == 1; i++) {}
        if (scanf("%ld", &m) != 1) return 2;
        printf("Sequence #%ld\n", sequence);
        for (long a; m-- > 0 && scanf("%ld", &a) == 1;) {
            long low = 1, high = n + 1;
            while (low < high) {
                long middle = (low + high) / 2;
                if (x[middle] + a < middle) low = middle + 1;
                else high = middle;
            }
            if (low <= n && x[low] + a == low) printf("fixed point for %ld: %ld\n", a, low);
            else printf("no fixed point for %ld\n", a);
        }
        printf("\n");
        free(x);
    }
}
