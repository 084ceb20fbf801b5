//! Lists what was handed in, and copies each file under a numeric name. A zip counts as a folder.
//!
//! No name that a student chose is used as a path to write to, and no link is followed.

use std::fs::{self, File};
use std::io::{Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, ensure};
use zip::{DateTime, ZipArchive};

const MEGABYTE: u64 = 1_000_000;
/// The largest file, other than a zip, that may be a program. A larger one is listed, not copied.
const LARGEST_FILE: u64 = 10 * MEGABYTE;
const WHOLE: Room = Room { bytes: 2000 * MEGABYTE, files: 100_000 };
/// The limits for one zip file inside what was handed in, including the zip files nested in it.
const ARCHIVE: Room = Room { bytes: 100 * MEGABYTE, files: 5000 };
const DEEPEST_ARCHIVE: usize = 4;
const OTHER_ARCHIVES: [&str; 8] = ["rar", "7z", "tar", "gz", "tgz", "bz2", "xz", "zst"];

pub struct Entry {
    pub names: Vec<String>,
    pub modified: Modified,
    pub content: Content,
}

#[derive(Clone, Copy)]
pub enum Modified {
    Seconds(u64),
    /// A zip file stores local time, without a time zone.
    Local(DateTime),
}

pub enum Content {
    Copy(PathBuf),
    Unopened(String),
    /// A file that is too large, an unpacked zip file, a folder in a zip file, or an empty folder.
    Nothing,
}

#[derive(Clone, Copy)]
struct Room {
    bytes: u64,
    files: u64,
}

/// Copies the files of `source`, a folder or a zip file, into `target`. If `source` is a folder, a
/// top-level entry is taken only if its name contains `wanted`.
pub fn stage(source: &Path, wanted: &str, target: &Path) -> Result<Vec<Entry>> {
    let mut stage = Stage { target, entries: Vec::new(), room: WHOLE, depth: 0 };
    if source.is_dir() {
        stage.folder(source, wanted, &[])?;
    } else {
        stage.archive(File::open(source)?, &[])?;
    }
    Ok(stage.entries)
}

struct Stage<'a> {
    target: &'a Path,
    entries: Vec<Entry>,
    room: Room,
    depth: usize,
}

impl Stage<'_> {
    fn folder(&mut self, folder: &Path, wanted: &str, above: &[String]) -> Result<()> {
        for child in fs::read_dir(folder)? {
            let child = child?;
            let name = child.file_name().to_string_lossy().into_owned();
            if is_hidden(&name) || !name.contains(wanted) {
                continue;
            }
            let names = [above, &[name]].concat();
            let (metadata, before) = (child.metadata()?, self.entries.len());
            let age = metadata.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
            let modified = Modified::Seconds(age.as_secs());
            let content = if metadata.is_dir() {
                self.folder(&child.path(), "", &names)
                    .with_context(|| format!("in {}", names.join("/")))?;
                if self.entries.len() > before {
                    continue;
                }
                Content::Nothing
            } else if metadata.is_file() {
                match File::open(child.path()) {
                    Ok(file) => self.file(&names, metadata.len(), file)?,
                    Err(error) => Content::Unopened(error.to_string()),
                }
            } else {
                Content::Unopened("it is a link or a device".into())
            };
            self.entries.push(Entry { names, modified, content });
        }
        Ok(())
    }

    fn archive(&mut self, reader: impl Read + Seek, above: &[String]) -> Result<()> {
        let mut archive = ZipArchive::new(reader)?;
        for index in 0..archive.len() {
            let file = archive.by_index(index)?;
            // Many programs write UTF-8 names without saying so.
            let path = String::from_utf8(file.name_raw().into())
                .or_else(|_| file.name().map(String::from))?;
            let own = path.split(['/', '\\']).filter(|name| !["", ".", ".."].contains(name));
            let names: Vec<String> = above.iter().cloned().chain(own.map(String::from)).collect();
            if names.len() == above.len() || names.iter().any(|name| is_hidden(name)) {
                continue;
            }
            let modified = Modified::Local(file.last_modified().unwrap_or_default());
            let content = if file.is_dir() {
                self.take(0).map(|()| Content::Nothing)?
            } else if file.is_symlink() {
                self.take(0).map(|()| Content::Unopened("it is a link".into()))?
            } else {
                self.file(&names, file.size(), file)?
            };
            self.entries.push(Entry { names, modified, content });
        }
        Ok(())
    }

    /// Copies, unpacks or skips a file, by name and size. Data past the stated `size` is an error.
    fn file(&mut self, names: &[String], size: u64, reader: impl Read) -> Result<Content> {
        let name = names.last().context("a name was expected")?.to_lowercase();
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        let is_zip = extension == "zip";
        if OTHER_ARCHIVES.contains(&extension) {
            return Ok(Content::Unopened("only zip files are unpacked".into()));
        } else if is_zip && size > ARCHIVE.bytes {
            return Ok(Content::Unopened(format!("it is over {} MB", ARCHIVE.bytes / MEGABYTE)));
        } else if !is_zip && size > LARGEST_FILE {
            return Ok(Content::Nothing);
        }
        self.take(size)?;
        let mut bytes = Vec::new();
        reader.take(size + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= size, "{name} is larger than it says");
        if is_zip {
            return Ok(self.inner_archive(bytes, names));
        }
        let copy = self.target.join(self.entries.len().to_string());
        fs::write(&copy, bytes)?;
        Ok(Content::Copy(copy))
    }

    /// Unpacks a nested zip file. A faulty one is `Unopened`, so that other files are still graded.
    fn inner_archive(&mut self, bytes: Vec<u8>, names: &[String]) -> Content {
        if self.depth == DEEPEST_ARCHIVE {
            return Content::Unopened("it is within too many others".into());
        }
        let (outer, before) = (self.room, self.entries.len());
        let given =
            Room { bytes: outer.bytes.min(ARCHIVE.bytes), files: outer.files.min(ARCHIVE.files) };
        (self.room, self.depth) = (given, self.depth + 1);
        let outcome = self.archive(Cursor::new(bytes), names);
        self.depth -= 1;
        self.room = Room {
            bytes: outer.bytes - (given.bytes - self.room.bytes),
            files: outer.files - (given.files - self.room.files),
        };
        match outcome {
            Ok(()) => Content::Nothing,
            Err(error) => {
                self.entries.truncate(before);
                Content::Unopened(error.to_string())
            }
        }
    }

    fn take(&mut self, bytes: u64) -> Result<()> {
        let Room { bytes: most, files } = if self.depth == 0 { WHOLE } else { ARCHIVE };
        let fits = self.room.bytes >= bytes && self.room.files > 0;
        ensure!(fits, "it holds more than {} MB or {files} files", most / MEGABYTE);
        self.room = Room { bytes: self.room.bytes - bytes, files: self.room.files - 1 };
        Ok(())
    }
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}
