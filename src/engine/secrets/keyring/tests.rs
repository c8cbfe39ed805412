use super::{Keyring, MasterKey};
use crate::model::{Sealed, Uuid, new_id};

const TEXT: &str = "fake-secret";

fn new_master_key() -> MasterKey {
    MasterKey::parse(&MasterKey::generate()).unwrap()
}

struct SealedSecret {
    keyring: Keyring,
    row: Uuid,
    sealed: Sealed,
}

fn sealed_secret() -> SealedSecret {
    let keyring = Keyring::ephemeral();
    let row = new_id();
    let sealed = keyring.seal(&TEXT.into(), row);
    SealedSecret {
        keyring,
        row,
        sealed,
    }
}

#[test]
fn a_secret_opens_in_its_row_and_prints_as_a_mask() {
    let secret = sealed_secret();

    let opened = secret.keyring.open(&secret.sealed, secret.row).unwrap();

    assert_eq!(opened.expose(), TEXT);
    assert_eq!(format!("{opened:?}"), "********");
}

#[test]
fn a_secret_does_not_open_in_another_row() {
    let secret = sealed_secret();

    assert!(secret.keyring.open(&secret.sealed, new_id()).is_err());
}

#[test]
fn a_secret_does_not_open_as_a_file() {
    let secret = sealed_secret();

    let opened = secret.keyring.open_file(&secret.sealed, secret.row);

    assert!(opened.is_err());
}

#[test]
fn a_secret_does_not_open_with_any_byte_changed() {
    let secret = sealed_secret();

    for position in 0..secret.sealed.0.len() {
        let mut changed = secret.sealed.clone();
        changed.0[position] ^= 1;
        assert!(secret.keyring.open(&changed, secret.row).is_err());
    }
}

#[test]
fn a_secret_does_not_open_when_cut_short() {
    let secret = sealed_secret();

    for length in 0..secret.sealed.0.len() {
        let cut = Sealed(secret.sealed.0[..length].to_vec());
        assert!(secret.keyring.open(&cut, secret.row).is_err());
    }
}

#[test]
fn another_master_key_does_not_unlock_the_data_key() {
    let wrapped = new_master_key().new_data_key();

    let unlocked = Keyring::unlock(&new_master_key(), 1, &wrapped);

    assert_eq!(
        unlocked.err().unwrap().to_string(),
        "The master key is not the one that this database was sealed with."
    );
}

#[test]
fn secrets_and_fingerprints_outlast_a_change_of_master_key() {
    let old_master = new_master_key();
    let new_master = new_master_key();
    let wrapped = old_master.new_data_key();
    let before = Keyring::unlock(&old_master, 1, &wrapped).unwrap();
    let row = new_id();
    let sealed = before.seal(&TEXT.into(), row);

    let rewrapped = old_master.rewrap(&wrapped, &new_master).unwrap();
    let after = Keyring::unlock(&new_master, 1, &rewrapped).unwrap();

    assert_eq!(after.open(&sealed, row).unwrap().expose(), TEXT);
    assert_eq!(after.fingerprint(row, TEXT), before.fingerprint(row, TEXT));
}
