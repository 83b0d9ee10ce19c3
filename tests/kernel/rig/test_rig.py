import subprocess
from pathlib import Path


def test_the_rigs_instruments_tell_the_truth(rig, tmp_path):
    disk, flags = tmp_path / "disk.img", tmp_path / "flags"
    subprocess.run(["gcc", "-Wall", "-o", flags, Path(__file__).with_name("flags.c")], check=True)
    assert "the instruments agree" in rig("rig/check.py", flags, disk=disk, icount=0)
    assert b"kept on the disk" in disk.read_bytes()
