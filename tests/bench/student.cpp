// A typical student solution to the Tower of Hanoi, for the latency benchmark.
#include <bits/stdc++.h>
using namespace std;

struct Move {
    int disc;
    char from, to;
};
vector<Move> moves;

void hanoi(int n, char from, char via, char to) {
    if (n == 0) return;
    hanoi(n - 1, from, to, via);
    moves.push_back({n, from, to});
    hanoi(n - 1, via, from, to);
}

int main() {
    int n;
    cin >> n;
    hanoi(n, 'A', 'B', 'C');
    for (size_t i = 0; i < moves.size(); i++) {
        cout << "Move sheet " << moves[i].disc << " from " << moves[i].from << " to " << moves[i].to << endl;
    }
}
