"""test_ray.py runs this, in a network namespace."""

import fcntl
import json
import socket
import struct
from pathlib import Path

import disc_puzzles as disc
import disc_puzzles.ray as on_ray
import ray


def bring_loopback_up():
    with socket.socket() as any_socket:
        # Linux's SIOCSIFFLAGS, with IFF_UP.
        fcntl.ioctl(any_socket, 0x8914, struct.pack("16sH22x", b"lo", 1))


def by_id(rows):
    return sorted(rows, key=lambda row: row["id"])


def results(rows):
    return by_id(json.loads(row["result"]) for row in rows.take_all())


assert not Path("/proc/net/route").read_text().splitlines()[1:], "run this only through test_ray.py"
assert not any(name.startswith(("eth", "en", "wl")) for _, name in socket.if_nameindex())
bring_loopback_up()
ray.init(address="local", num_cpus=2, include_dashboard=False, object_store_memory=200 << 20)

counted = {"board": "london", "discs": 3, "moves": (0, 6), "count": 9, "seed": 1, "prompt": "plain"}
made = on_ray.generate(parts=5, **counted).materialize()
problems = disc.generate(**counted)
assert by_id(made.take_all()) == by_id(problems)

drawn = {"rules": "water", "colours": 4, "count": 12, "seed": 1, "prompt": "plain"}
levels = [level for part in (1, 2, 3) for level in disc.generate(shard=(part, 3), **drawn)]
assert by_id(on_ray.generate(parts=3, **drawn).take_all()) == by_id(levels)

solved = on_ray.solve(made).materialize()
assert results(solved) == by_id(result.to_dict() for result in disc.solve_many(problems))
assert all(row["length"] == row["minimum"] for row in solved.take_all())

# The goal is a list in some rows and text in others.
rows = [{**row, "answer": row.solution[: 9 * index]} for index, row in enumerate(problems + levels)]
Path("rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
judged = on_ray.check(ray.data.read_text("rows.jsonl").repartition(4))
assert results(judged) == by_id(result.to_dict() for result in disc.check_many(rows))

# Ray ends a line at U+2028 too.
split = [{"id": name, "discs": 1, "answer": f"So{name}\u2028A to C"} for name in "ab"]
Path("split.jsonl").write_text("\n".join(json.dumps(row, ensure_ascii=False) for row in split))
judged = on_ray.check(ray.data.read_text("split.jsonl", include_paths=True))
assert results(judged) == [result.to_dict() for result in disc.check_many(split)]

odd = ray.data.from_items([{"discs": 70, "status": "new"}, {"discs": -1, "status": "new"}])
tall, bad = sorted(on_ray.solve(odd, count=True).take_all(), key=lambda row: -row["discs"])
assert (tall["input_status"], tall["status"], tall["length"]) == ("new", "solved", None)
assert json.loads(tall["result"])["length"] == str(2**70 - 1)
assert json.loads(bad["result"])["message"].startswith("bad discs")
ray.shutdown()
