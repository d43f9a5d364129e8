//! A Java class file parser that stops after the method table.
//!
//! Chapter 4 of the Java Virtual Machine Specification describes the format.

/// The access flags `ACC_PUBLIC | ACC_STATIC`.
const PUBLIC_STATIC: usize = 0x1 | 0x8;
const MAIN_DESCRIPTOR: &str = "([Ljava/lang/String;)V";
const NO_ARG_MAIN_DESCRIPTOR: &str = "()V";

// Constant pool tags. An entry with any other tag has a payload of 4 bytes.
const CONSTANT_UTF8: usize = 1;
const CONSTANT_LONG: usize = 5;
const CONSTANT_DOUBLE: usize = 6;
const CONSTANT_CLASS: usize = 7;
const CONSTANT_STRING: usize = 8;
const CONSTANT_METHOD_HANDLE: usize = 15;
const CONSTANT_METHOD_TYPE: usize = 16;
const CONSTANT_MODULE: usize = 19;
const CONSTANT_PACKAGE: usize = 20;

/// The kind of `main` method that a class declares, in ascending order of preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MainMethodKind {
    None,
    /// A `main` that has no parameters or is not `public static`. It requires JEP 445.
    Jep445,
    /// `public static void main(String[] args)`
    PublicStatic,
}

pub struct Class {
    /// The fully qualified name, such as `hw1.Main`.
    pub name: String,
    pub super_class: String,
    /// The declared `main` method. An inherited one is not included.
    pub main: MainMethodKind,
}

/// A constant pool entry.
enum Constant {
    Utf8(String),
    /// The constant pool index of the class name.
    Class(usize),
    Other,
}

/// A field or a method.
struct Member {
    access_flags: usize,
    name: String,
    descriptor: String,
}

struct ClassFileReader<'a> {
    remaining: &'a [u8],
    constant_pool: Vec<Constant>,
}

impl Class {
    /// Parses `bytes`. Returns `None` if they are not a valid class file.
    pub fn parse(bytes: &[u8]) -> Option<Class> {
        // Skip the magic number and the version. Constant pool indexes start at 1.
        let mut reader =
            ClassFileReader { remaining: bytes.get(8..)?, constant_pool: vec![Constant::Other] };
        reader.read_constant_pool()?;
        let _access_flags = reader.read_uint_be(2)?;
        let name = reader.read_class_name()?;
        let super_class = reader.read_class_name()?;
        let interface_count = reader.read_uint_be(2)?;
        reader.read_bytes(2 * interface_count)?;
        let _fields = reader.read_members()?;
        let methods = reader.read_members()?;
        let main =
            methods.iter().map(Member::classify_main_method).max().unwrap_or(MainMethodKind::None);
        Some(Class { name, super_class, main })
    }

    pub fn package(&self) -> Option<&str> {
        self.name.rsplit_once('.').map(|(package, _)| package)
    }

    pub fn simple_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }
}

impl Member {
    fn classify_main_method(&self) -> MainMethodKind {
        match (self.name.as_str(), self.descriptor.as_str()) {
            ("main", MAIN_DESCRIPTOR) if self.access_flags & PUBLIC_STATIC == PUBLIC_STATIC => {
                MainMethodKind::PublicStatic
            }
            ("main", MAIN_DESCRIPTOR | NO_ARG_MAIN_DESCRIPTOR) => MainMethodKind::Jep445,
            _ => MainMethodKind::None,
        }
    }
}

impl<'a> ClassFileReader<'a> {
    fn read_bytes(&mut self, length: usize) -> Option<&'a [u8]> {
        let bytes = self.remaining.get(..length)?;
        self.remaining = &self.remaining[length..];
        Some(bytes)
    }

    /// Reads a big-endian unsigned integer of `length` bytes.
    fn read_uint_be(&mut self, length: usize) -> Option<usize> {
        Some(
            self.read_bytes(length)?
                .iter()
                .fold(0, |number, &byte| number << 8 | usize::from(byte)),
        )
    }

    fn read_constant_pool(&mut self) -> Option<()> {
        let entry_count = self.read_uint_be(2)?;
        while self.constant_pool.len() < entry_count {
            let constant = match self.read_uint_be(1)? {
                CONSTANT_UTF8 => {
                    let length = self.read_uint_be(2)?;
                    Constant::Utf8(String::from_utf8_lossy(self.read_bytes(length)?).into())
                }
                CONSTANT_CLASS => Constant::Class(self.read_uint_be(2)?),
                // A `long` or a `double` occupies two entries.
                CONSTANT_LONG | CONSTANT_DOUBLE => {
                    self.constant_pool.push(Constant::Other);
                    self.skip_constant(8)?
                }
                CONSTANT_STRING | CONSTANT_METHOD_TYPE | CONSTANT_MODULE | CONSTANT_PACKAGE => {
                    self.skip_constant(2)?
                }
                CONSTANT_METHOD_HANDLE => self.skip_constant(3)?,
                _ => self.skip_constant(4)?,
            };
            self.constant_pool.push(constant);
        }
        Some(())
    }

    fn skip_constant(&mut self, length: usize) -> Option<Constant> {
        self.read_bytes(length).map(|_| Constant::Other)
    }

    fn get_utf8_constant(&self, index: usize) -> Option<String> {
        match self.constant_pool.get(index)? {
            Constant::Utf8(text) => Some(text.clone()),
            Constant::Class(_) | Constant::Other => None,
        }
    }

    fn read_utf8(&mut self) -> Option<String> {
        let index = self.read_uint_be(2)?;
        self.get_utf8_constant(index)
    }

    fn read_class_name(&mut self) -> Option<String> {
        let index = self.read_uint_be(2)?;
        let Constant::Class(name_index) = *self.constant_pool.get(index)? else { return None };
        Some(self.get_utf8_constant(name_index)?.replace('/', "."))
    }

    fn read_members(&mut self) -> Option<Vec<Member>> {
        let mut members = Vec::new();
        for _ in 0..self.read_uint_be(2)? {
            members.push(Member {
                access_flags: self.read_uint_be(2)?,
                name: self.read_utf8()?,
                descriptor: self.read_utf8()?,
            });
            let attribute_count = self.read_uint_be(2)?;
            for _ in 0..attribute_count {
                let _name_index = self.read_uint_be(2)?;
                let length = self.read_uint_be(4)?;
                self.read_bytes(length)?;
            }
        }
        Some(members)
    }
}
