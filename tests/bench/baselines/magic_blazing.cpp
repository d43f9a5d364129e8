// Finds the first magic index of one array with a linear scan, using blazingio.
#include <bits/stdc++.h>
#include "blazingio.min.hpp"

int main() {
    long long count, value, magic_index = -1;
    std::cin >> count;
    for (long long i = 0; i < count; i++) {
        std::cin >> value;
        if (value == i && magic_index < 0) magic_index = i;
    }
    std::cout << magic_index << '\n';
}
