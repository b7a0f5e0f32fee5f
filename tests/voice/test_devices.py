import subprocess
import sys


def test_looking_for_a_missing_microphone_prints_only_the_answer():
    asking = "from voice.devices.microphone import Microphone; print(Microphone('no such device').works())"
    result = subprocess.run([sys.executable, "-c", asking], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("False\n", "")
