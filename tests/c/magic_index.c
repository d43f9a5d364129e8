/* Magic index: in a sorted array, find the smallest i with A[i] = i, or print -1.
 * Technique: binary search for distinct values, and a skipping search for duplicates.
 * See src/bin/magic_index.rs. */
#include <stdio.h>
#include <stdlib.h>

/* For distinct values, in O(log n). A[i] - i is then non-decreasing, so search for its first 0. */
static int binary_search(const long long *values, int count) {
    /* Invariant: A[i] < i for every i < low, and A[i] >= i for every i >= high. */
    int low = 0;
    int high = count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (values[middle] < middle) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < count && values[low] == low ? low : -1;
}

/* The skipping search, in O(n). With duplicates, binary search is wrong: in 2 2 2 the middle value
 * is too high, but the answer is to its right. */
static int search_with_duplicates(const long long *values, int count) {
    long long i = 0;
    while (i < count) {
        if (values[i] == i) return (int)i;
        /* All later values are at least A[i], so no index below A[i] can match. */
        i = values[i] > i ? values[i] : i + 1;
    }
    return -1;
}

static int has_duplicates(const long long *values, int count) {
    for (int i = 1; i < count; i++) {
        if (values[i] == values[i - 1]) return 1;
    }
    return 0;
}

int main(void) {
    int count;
    while (scanf("%d", &count) == 1) {
        long long *values = malloc(count * sizeof *values);
        if (values == NULL && count > 0) return 1;
        for (int i = 0; i < count; i++) {
            if (scanf("%lld", &values[i]) != 1) return 1;
        }
        if (has_duplicates(values, count)) {
            printf("%d\n", search_with_duplicates(values, count));
        } else {
            printf("%d\n", binary_search(values, count));
        }
        free(values);
    }
    return 0;
}
