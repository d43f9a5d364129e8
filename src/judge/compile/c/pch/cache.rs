//! Looking up the header for a compiler, its flags and a prologue, or precompiling it.

use super::dependencies::list_dependencies;
use super::prologue::Include;
use super::store::{self, CacheEntry, EntryState};
use super::CacheMissPolicy;
use crate::compile::build_directory::BuildDirectory;
use crate::error::Result;
use crate::run::Program;
use crate::terminal::print_warning;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::sync::{Arc, Mutex, Once};

/// The result of `describe_compiler` for each command, so that a batch asks once.
static COMPILER_DESCRIPTIONS: Mutex<BTreeMap<Vec<OsString>, String>> = Mutex::new(BTreeMap::new());
/// A thread holds an entry's lock while it precompiles, so that the other threads wait for it.
/// The flag tells whether this process made the entry's first request.
static ENTRY_LOCKS: Mutex<BTreeMap<CacheEntry, Arc<Mutex<bool>>>> = Mutex::new(BTreeMap::new());
static ANNOUNCEMENT: Once = Once::new();

pub struct Header {
    pub entry: CacheEntry,
    /// How many includes of the prologue it holds.
    pub include_count: usize,
}

/// The header of the longest prefix of `includes` that is cached, or that `policy` precompiles.
pub fn get_or_build(
    directory: &mut BuildDirectory,
    compiler: &Program,
    includes: &[Include],
    policy: CacheMissPolicy,
) -> Result<Option<Header>> {
    let Some(root) = directory.source.pch_directory.clone().filter(|_| !includes.is_empty()) else {
        return Ok(None);
    };
    let compiler_description = describe_compiler(directory, compiler)?;
    let requested_count = match policy {
        CacheMissPolicy::Skip => 0,
        CacheMissPolicy::PrecompilePrefix { include_count } => include_count,
        _ => includes.len(),
    };
    for include_count in (1..=includes.len()).rev() {
        let header_text = format_header(&includes[..include_count]);
        let entry = CacheEntry::new(&root, (&compiler_description, &header_text));
        let mut state = entry.read_state();
        if state != EntryState::Ready && include_count == requested_count {
            let lock = ENTRY_LOCKS
                .lock()
                .expect("no holder panics")
                .entry(entry.clone())
                .or_default()
                .clone();
            let mut is_first_request = lock.lock().expect("no holder panics");
            if should_precompile(&entry, policy, &mut is_first_request)? {
                precompile(directory, compiler, &entry, &header_text)?;
            }
            state = entry.read_state();
        }
        if state == EntryState::Ready {
            entry.record_use();
            return Ok(Some(Header { entry, include_count }));
        }
    }
    Ok(None)
}

/// The compiler's version, effective flags, include path and predefined macros.
fn describe_compiler(directory: &mut BuildDirectory, compiler: &Program) -> Result<String> {
    let lock_descriptions = || COMPILER_DESCRIPTIONS.lock().expect("no holder panics");
    if let Some(description) = lock_descriptions().get(&compiler.to_argv()) {
        return Ok(description.clone());
    }
    if !directory.run(&compiler.args(["-v", "-E", "-dM", "-xc++", "/dev/null"]))? {
        return Err("the compiler does not describe itself".into());
    }
    let description = directory.read_output()?.replace(&*directory.path().to_string_lossy(), "");
    lock_descriptions().insert(compiler.to_argv(), description.clone());
    Ok(description)
}

fn format_header(includes: &[Include]) -> String {
    let directives = includes.iter().map(|include| format!("#include {}\n", include.header));
    // With `#line`, "In file included from" names the user's file and not the cache's.
    directives.fold("#line 1 \"main.cpp\"\n".to_string(), |text, directive| text + &directive)
}

/// Applies `policy` to `entry`, and records the request if it is the first.
fn should_precompile(
    entry: &CacheEntry,
    policy: CacheMissPolicy,
    is_first_request: &mut bool,
) -> Result<bool> {
    Ok(match (entry.read_state(), policy) {
        (EntryState::Ready | EntryState::Failed, _) | (_, CacheMissPolicy::Skip) => false,
        (_, CacheMissPolicy::PrecompilePrefix { .. }) => true,
        (EntryState::Unseen, _) => {
            entry.record_request()?;
            *is_first_request = true;
            false
        }
        (EntryState::Seen, _) if *is_first_request => false,
        (EntryState::Seen, CacheMissPolicy::PrecompileIfSeen) => true,
        (EntryState::Seen, CacheMissPolicy::PrecompileIfSeenAndFree) => entry.has_free_capacity(),
    })
}

fn precompile(
    directory: &mut BuildDirectory,
    compiler: &Program,
    entry: &CacheEntry,
    header_text: &str,
) -> Result<()> {
    let staging_directory = entry.begin_build(header_text)?;
    let compiler = compiler.args(["-w", "-xc++-header"]).args([entry.header_path()]);
    if !directory.run_with_compile_limits(&compiler.args(["-v", "-H", "-E", "-o", "/dev/null"]))? {
        entry.record_failure();
        return Ok(());
    }
    let dependencies = list_dependencies(&directory.read_output()?);

    ANNOUNCEMENT.call_once(|| {
        print_warning(
            "precompiling headers; this takes a few seconds, and makes later runs faster",
        );
    });
    let pch_path = staging_directory.join(store::PCH_FILE_NAME);
    // Without `-c`, a linker option in `CXX` would make the compiler link the header.
    if !directory.run_with_compile_limits(&compiler.args(["-c", "-o"]).args([&pch_path]))? {
        entry.record_failure();
        return Ok(());
    }
    entry.commit(&staging_directory, dependencies)
}
