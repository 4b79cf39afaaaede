//! The files that install Ieum, which no test here can run as their users do.

const COMPOSE: &str = include_str!("../../../../deploy/compose.yaml");
const UNIT: &str = include_str!("../../../../deploy/ieum.service");
const INSTALLATION: &str = include_str!("../../../../docs/installation.md");
const DOCKERFILE: &str = include_str!("../../../../Dockerfile");
const SETUP: &str = include_str!("../../../../scripts/setup.sh");
const CARGO_CONFIG: &str = include_str!("../../../../.cargo/config.toml");

fn compose_values(key: &str) -> Vec<&'static str> {
    COMPOSE.lines().filter_map(|line| line.trim().strip_prefix(key)?.strip_prefix(": ")).collect()
}

#[test]
fn the_compose_file_pins_the_images_that_it_pulls() {
    let pulled = Vec::from_iter(compose_values("image").into_iter().filter(|&it| it != "ieum"));
    assert_eq!(pulled.len(), 2, "a database and a store");
    for image in pulled {
        assert!(image.contains(':') && !image.ends_with(":latest"), "{image} has no version");
        assert!(!image.starts_with("minio/"), "{image} was withdrawn");
    }
}

#[test]
fn one_service_builds_ieums_image() {
    let (shared, services) = COMPOSE.split_once("\nservices:").unwrap();
    assert_eq!((shared.matches("build:").count(), services.matches("build:").count()), (0, 1));
    assert_eq!(compose_values("pull_policy"), ["never"]);
}

#[test]
fn servers_keep_their_models_as_workers_do() {
    let (shared, _) = COMPOSE.split_once("\nservices:").unwrap();
    assert!(shared.contains("models:/cache"));
}

#[test]
fn the_image_and_make_run_take_the_same_build_of_llama_cpp() {
    let mut words = DOCKERFILE.split_whitespace();
    let sum = words.find_map(|word| word.strip_prefix("--checksum=sha256:")).unwrap();
    let url = words.find(|word| word.starts_with("https://")).unwrap();
    assert!(SETUP.contains(sum) && SETUP.contains(url), "{url}");
}

#[test]
fn the_systemd_recipe_gives_commands_the_services_model_cache() {
    let cache = UNIT.split_whitespace().find_map(|it| it.strip_prefix("XDG_CACHE_HOME=")).unwrap();
    assert!(INSTALLATION.contains("useradd --system --create-home ieum"));
    assert!(INSTALLATION.contains(&format!("ln -s {cache} ~ieum/.cache")));
}

#[test]
fn a_native_build_needs_no_cross_linker() {
    assert!(!CARGO_CONFIG.contains("linker"));
}
