//! Detecting a generator that ignores its seed, which would make a stress test pass vacuously.

use crate::error::Result;

/// With fewer seeds than this, duplicates can occur by chance.
const MIN_SEED_COUNT: u64 = 10;
/// From this seed count on, the duplicate ratio is checked after every input.
const EARLY_EXIT_SEED_COUNT: u64 = 30;
const SEED_HELP: &str = "The last argument is the seed. Use it instead of the current time:
    C, C++   srand(atoi(argv[argc - 1]));
    Python   random.seed(int(sys.argv[-1]))
    Java     new Random(Long.parseLong(args[args.length - 1]))";

#[derive(Default)]
pub struct DuplicateInputDetector {
    seed_count: u64,
    /// The number of inputs that were equal to the previous input.
    duplicate_count: u64,
    previous_input: Vec<u8>,
    has_nonempty_input: bool,
}

impl DuplicateInputDetector {
    pub fn add_input(&mut self, input: Vec<u8>) -> Result<()> {
        self.duplicate_count += u64::from(self.seed_count > 0 && input == self.previous_input);
        self.seed_count += 1;
        self.has_nonempty_input |= !input.is_empty();
        self.previous_input = input;
        if self.seed_count >= EARLY_EXIT_SEED_COUNT {
            self.check_inputs()?;
        }
        Ok(())
    }

    /// Returns an error if every input was empty, or if at least 90% of the inputs were duplicates.
    pub fn check_inputs(&self) -> Result<()> {
        if !self.has_nonempty_input {
            return Err("the generator's output is empty for every seed".into());
        }
        if self.seed_count >= MIN_SEED_COUNT
            && 10 * self.duplicate_count >= 9 * (self.seed_count - 1)
        {
            let ratio =
                format!("{} of {} inputs are duplicates", self.duplicate_count, self.seed_count);
            return Err(format!("the generator ignores its seed: {ratio}\n{SEED_HELP}").into());
        }
        Ok(())
    }
}
