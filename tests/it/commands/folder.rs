//! A temporary folder of files, to run commands in.

use std::fs;
use std::path::PathBuf;

use crate::{Output, command, output_of};

pub(crate) struct Folder(tempfile::TempDir);

impl Folder {
    pub(crate) fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn run(&self, arguments: &str) -> Output {
        self.run_in(".", arguments)
    }

    pub(crate) fn run_in(&self, folder: &str, arguments: &str) -> Output {
        output_of(command().current_dir(self.path(folder)).args(arguments.split(' ')))
    }

    /// The files in which `check` finds something.
    pub(crate) fn faulted(&self, folder: &str, arguments: &str) -> Vec<String> {
        let output = self.run_in(folder, format!("check --format json {arguments}").trim_end());
        assert!(output.status < 2, "{}", output.stderr);
        let path = |found: &serde_json::Value| found["path"].as_str().unwrap().replace('\\', "/");
        let mut paths: Vec<String> = output.json().iter().map(path).collect();
        paths.dedup();
        paths
    }
}
