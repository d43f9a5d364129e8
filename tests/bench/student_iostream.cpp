// The Tower of Hanoi as a first-year course teaches it. The latency benchmark judges it.
#include <iostream>
using namespace std;

void move_tower(int n, char from, char via, char to) {
    if (n == 0) return;
    move_tower(n - 1, from, to, via);
    cout << "Move sheet " << n << " from " << from << " to " << to << endl;
    move_tower(n - 1, via, from, to);
}

int main() {
    int n;
    cin >> n;
    move_tower(n, 'A', 'B', 'C');
}
