//! Compiling Java. The compiler tells what the file must be called, and which classes it holds.

mod class_file;

use super::build_directory::BuildDirectory;
use super::{CompileError, CompileResult, CompilerMessage};
use crate::error::Result;
use crate::escape::escape_os_str;
use crate::languages::LanguageId;
use crate::online_judge;
use crate::run::{Environment, MemoryPolicy, Program};
use class_file::{Class, MainMethodKind};
use std::path::Path;

const MAIN_CLASS: &str = "Main";
const MAIN_SIGNATURE: &str = "public static void main(String[] args)";
const JAVAC_FLAGS: [&str; 9] = [
    // `javac` runs too briefly to gain from the optimizing compiler or a parallel collector.
    "-J-XX:TieredStopAtLevel=1",
    "-J-XX:+UseSerialGC",
    "-J-XX:-UsePerfData",
    "-J-Duser.language=en",
    "-nowarn",
    "-encoding",
    "UTF-8",
    "-d",
    "classes",
];
const JVM_FLAGS: [&str; 7] = [
    "-XX:+UseSerialGC",
    // Performance data would leave files in /tmp.
    "-XX:-UsePerfData",
    // A longer trace would push the exception's name out of the report.
    "-XX:MaxJavaStackTraceDepth=8",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
];

pub fn compile(mut directory: BuildDirectory) -> Result<CompileResult> {
    let site = directory.source.site;
    let class_directory = directory.join("classes");
    std::fs::create_dir(&class_directory)?;
    let javac = directory.source.language.build_compiler_command().args(JAVAC_FLAGS);

    let mut succeeded = directory.run(&javac.args(["Main.java"]))?;
    let public_class = find_public_class_name(&directory.read_messages()?);
    if let Some(class) = &public_class {
        let file_name = format!("{class}.java");
        directory.rename_copy(&file_name)?;
        succeeded = directory.run(&javac.args([file_name]))?;
    }
    if !succeeded {
        return directory.make_compile_error(&javac).map(Err);
    }

    let classes = load_classes(&class_directory)?;
    let Some(class) = select_main_class(&classes, public_class.as_deref().unwrap_or(MAIN_CLASS))
    else {
        let error = format!("error: no class has the method `{MAIN_SIGNATURE}`");
        return Ok(Err(CompileError::new(error)));
    };
    let name = &class.name;
    if site.requires_main_class && (public_class.is_some() || name != MAIN_CLASS) {
        let fix = format_main_class_fix(class, public_class.as_deref());
        let rule = format!("{} runs the class `Main`", site.display_name);
        return Ok(Err(CompileError::from_site_rule(format!(
            "{rule}. {fix}, or add `--judge any`."
        ))));
    }
    if site.requires_static_main
        && resolve_main_method(class, &classes) != MainMethodKind::PublicStatic
    {
        let rule = format!("{} needs the method `{MAIN_SIGNATURE}`.", site.display_name);
        return Ok(Err(CompileError::from_site_rule(rule)));
    }
    let property = online_judge::get_flag(site, LanguageId::Java);
    let java = Program::new("java")
        .args(JVM_FLAGS)
        .args(property)
        .args(["-cp"])
        .args([&class_directory])
        .args([name]);
    let java = java.with_memory_policy(MemoryPolicy::Java { stack: site.java_stack });
    let mut program =
        directory.into_program(java.with_extra_limits(site.java_and_python_extra_limits));
    // `java` can be the shim of a version manager.
    program.environment = Environment::Toolchain;
    Ok(Ok(program))
}

fn load_classes(directory: &Path) -> Result<Vec<Class>> {
    let mut classes = Vec::new();
    for entry in directory.read_dir()? {
        let path = entry?.path();
        if path.is_dir() {
            classes.extend(load_classes(&path)?);
        } else {
            classes.extend(Class::parse(&std::fs::read(path)?));
        }
    }
    Ok(classes)
}

/// The `main` that a class declares or inherits.
fn resolve_main_method(class: &Class, classes: &[Class]) -> MainMethodKind {
    match classes.iter().find(|other| other.name == class.super_class) {
        Some(parent) => class.main.max(resolve_main_method(parent, classes)),
        None => class.main,
    }
}

/// The class to run. Among several with the same kind of `main`, the one called `preferred_name` wins.
fn select_main_class<'a>(classes: &'a [Class], preferred_name: &str) -> Option<&'a Class> {
    let compute_rank = |class: &&'a Class| {
        let is_inner = class.name.contains('$');
        let name = class.simple_name();
        (
            resolve_main_method(class, classes) != MainMethodKind::PublicStatic,
            name != preferred_name,
            name != MAIN_CLASS,
            is_inner,
            &class.name,
        )
    };
    classes
        .iter()
        .filter(|class| resolve_main_method(class, classes) != MainMethodKind::None)
        .min_by_key(compute_rank)
}

/// The public class, if the compiler says that the file must be named after it.
fn find_public_class_name(messages: &[CompilerMessage]) -> Option<String> {
    let mut errors = messages.iter().filter(|message| message.line.is_some());
    let marker = "should be declared in a file named ";
    let (_, file_name) = errors.find_map(|error| error.text.split_once(marker))?;
    file_name.strip_suffix(".java").filter(|name| !name.contains('/')).map(String::from)
}

/// What to change, so that a judge can compile the file as `Main.java` and run `Main`.
fn format_main_class_fix(class: &Class, public_class: Option<&str>) -> String {
    let mut fixes = Vec::new();
    if let Some(package) = class.package() {
        fixes.push(format!("Remove `package {};`", escape_os_str(package)));
    }
    if class.simple_name() != MAIN_CLASS {
        fixes.push(format!("Rename `{}`", escape_os_str(class.simple_name())));
    }
    if let Some(other) = public_class.filter(|&name| name != class.simple_name()) {
        fixes.push(format!("Remove `public` from `{}`", escape_os_str(other)));
    }
    fixes.join(". ")
}
