//! Eclipse JDT LS, from its start to all the diagnostics of a Maven project.

use std::collections::BTreeMap;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use camino::Utf8Path;
use serde_json::{Value, json};

use super::Setup;
use super::client::{self, Client, Errors};
use super::process::Runs;

const PATIENCE: Duration = Duration::from_secs(300);

/// Starts the server once. A later start finds the state that this one saves.
pub(super) fn start(setup: &Setup, folder: &Utf8Path, expected: &Errors) -> Result<Runs> {
    // With no recent list of Gradle's versions, it looks them up online.
    let gradle = setup.cache_home().join("tooling/gradle");
    std::fs::create_dir_all(&gradle)?;
    std::fs::write(gradle.join("versions.json"), "[]")?;
    let settings = json!({ "java": {
        "import": { "gradle": { "enabled": false }, "maven": { "offline": { "enabled": true } } },
        "maven": { "downloadSources": false },
        "telemetry": { "enabled": false },
    }});
    let mut jdtls = Command::new(&setup.options.jdtls);
    // The options that its extension for VS Code passes. The launcher's own start the heap at 1 GiB.
    let options =
        ["-XX:+UseParallelGC", "-XX:GCTimeRatio=4", "-XX:AdaptiveSizePolicyWeight=90", "-Xms100m"];
    jdtls.args(options.map(|option| format!("--jvm-arg={option}")));
    jdtls.arg("-data").arg(setup.scratch.join("jdtls-data"));
    jdtls.env("XDG_CACHE_HOME", setup.cache_home()).stderr(Stdio::null());

    let began = Instant::now();
    let mut client = Client::start(&mut jdtls, folder, json!({ "settings": settings }))
        .context("cannot start JDT LS: name its launcher with --jdtls")?;
    while last_diagnostics(&client)?.0.is_empty() {
        ensure!(began.elapsed() < PATIENCE, "JDT LS did not report the planted error");
        // A request's answer ends a wait for notifications that may never come.
        std::thread::sleep(Duration::from_millis(50));
        client.ask_nothing()?;
    }
    // The answer to an incremental build says that no more diagnostics are to come.
    client.request("java/buildWorkspace", json!([false]))?;
    let mut runs = Runs { peak_mib: client.server.peak_mib()?, ..Runs::default() };
    client.request("shutdown", Value::Null)?;

    let (errors, complete) = last_diagnostics(&client)?;
    ensure!(errors == *expected, "JDT LS gave the wrong errors: {errors:?}");
    runs.times.add(complete.context("JDT LS published nothing")? - began);
    // It saves its state as it exits.
    client.notify("exit", Value::Null)?;
    while client.receive().is_ok() {}
    Ok(runs)
}

/// The errors in Java files, and when the last news of such a file's diagnostics came.
fn last_diagnostics(client: &Client) -> Result<(Errors, Option<Instant>)> {
    let (mut by_file, mut last, none) = (BTreeMap::new(), None, json!([]));
    for (arrival, notification) in &client.heard {
        if notification.method == "textDocument/publishDiagnostics" {
            let path = client::path(&notification.params["uri"])?;
            let new = &notification.params["diagnostics"];
            if path.extension() == Some("java") && by_file.insert(path, new).unwrap_or(&none) != new
            {
                last = Some(*arrival);
            }
        }
    }
    let errors = by_file
        .iter()
        .flat_map(|(path, found)| client::error_lines(found).map(|line| (path.clone(), line)));
    Ok((errors.collect(), last))
}
