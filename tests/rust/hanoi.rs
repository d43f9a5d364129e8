//! Tower of Hanoi: print every move of n discs from peg A to peg C, by recursion.
//!
//! This file needs only `std`, so you can submit it as it is.

fn move_tower(n: u32, from: char, via: char, to: char) {
    if n == 0 {
        return;
    }
    // Move the smaller discs to the spare peg.
    move_tower(n - 1, from, to, via);
    // Now the largest disc is free.
    println!("Move sheet {n} from {from} to {to}");
    // Put the smaller discs back on top of it.
    move_tower(n - 1, via, from, to);
}

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).expect("the input should be UTF-8");
    let n = line.trim().parse().expect("the input should be the number of discs");
    move_tower(n, 'A', 'B', 'C');
}
