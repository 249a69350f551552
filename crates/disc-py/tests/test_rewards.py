import functools
import importlib.util
import json
import pickle
import random

import disc_puzzles as disc
import pandas as pd
import pytest
from disc_puzzles import rewards

PROBLEMS = [
    *disc.generate(rules="hanoi", discs=3, moves=5, seed=1, prompt="tagged", names="x,y,z"),
    *disc.generate(rules="water", colours=3, seed=1, prompt="tagged"),
    *disc.generate(rules="blocks", discs=4, moves=3, goal="partial", seed=1, prompt="tagged"),
    *disc.generate(goal="sorted", stacks=4, height=4, discs=9, moves=4, seed=1, prompt="tagged"),
]
COLUMNS = {
    name: [problem.get(name) for problem in PROBLEMS]
    for name in set().union(*PROBLEMS) - {"prompt"}
}
GOLD = COLUMNS["solution"]


def as_trl_calls(function, completions, **columns):
    return function(
        prompts=["?"] * len(completions),
        completions=completions,
        completion_ids=[[1]] * len(completions),
        trainer_state=object(),
        **columns,
    )


def test_trl_completions_are_text_or_messages():
    chats = [
        [
            {"role": "assistant", "content": "hm"},
            {"role": "tool", "content": "x"},
            {"role": "assistant", "content": text},
        ]
        for text in GOLD
    ]
    parts = [[{"role": "assistant", "content": [{"type": "text", "text": text}]}] for text in GOLD]
    for function in [
        rewards.reward,
        rewards.optimal,
        pickle.loads(pickle.dumps(rewards.Reward(pick="marked"))),
    ]:
        for completions in [GOLD, chats, parts]:
            assert as_trl_calls(function, completions, **COLUMNS) == [1.0] * 4
        assert function.__name__.startswith("disc_")


def test_only_the_assistant_earns_a_reward():
    hidden = [
        [
            {"role": "user", "content": text},
            {"role": "assistant", "content": [{"type": "thinking", "text": text}]},
        ]
        for text in GOLD
    ]
    assert as_trl_calls(rewards.reward, hidden, **COLUMNS) == [0.0] * 4


def test_rewards_rise_towards_the_optimum():
    replies = ["no idea", "A to B", "A to C, C to B, A to C, B to C", "A to B, A to C, B to C"]
    assert as_trl_calls(rewards.reward, replies, discs=[2] * 4) == [0.0, 0.125, 0.9, 1.0]
    assert as_trl_calls(rewards.optimal, replies, discs=[2] * 4) == [0.0, 0.0, 0.0, 1.0]


def test_another_tasks_rows_get_none_and_a_faulty_set_is_told():
    assert as_trl_calls(rewards.reward, ["4", GOLD[1]], id=["sums-1", PROBLEMS[1].id]) == [
        None,
        1.0,
    ]
    with pytest.raises(ValueError, match="names no puzzle"):
        as_trl_calls(rewards.reward, ["4"], answer=["4"])
    with pytest.raises(ValueError, match="discs"):
        as_trl_calls(rewards.reward, ["4"], discs=["many"])


def test_verl_loads_the_file_by_its_path():
    spec = importlib.util.spec_from_file_location("custom_module", rewards.__file__)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    for problem in PROBLEMS:
        for truth in [problem, json.dumps(problem), *([] if problem.names else [problem.id])]:
            assert (
                module.compute_score(
                    data_source="disc",
                    solution_str=problem.solution,
                    ground_truth=truth,
                    extra_info={"index": 1},
                    reward_router_address=None,
                )
                == 1.0
            )
    assert module.compute_score("disc", "A to C", {"discs": 1}, None, pick="marked") == 0.0


def test_verl_gets_an_accuracy_and_no_option_is_dropped():
    scores = functools.partial(rewards.score_and_accuracy, "disc")
    assert scores("A to B", {"discs": 2}) == {"score": 0.125, "acc": 0.0}
    assert scores("A to B", {"discs": 2}, binary=True) == {"score": 0.0, "acc": 0.0}
    assert scores("A to C", {"discs": 1}) == {"score": 1.0, "acc": 1.0}
    for truth in ["42", 42, None, {"answer": "42"}]:
        assert scores("42", truth) == {"score": 0.0, "acc": 0.0}
    with pytest.raises((TypeError, ValueError), match="pik"):
        scores("A to C", {"discs": 1}, pik="marked")


def test_a_named_problem_is_an_id():
    answer = disc.solution("shallice-1")
    assert as_trl_calls(rewards.reward, [answer], id=["shallice-1"]) == [1.0]
    assert rewards.compute_score("disc", answer, "shallice-1") == 1.0


def test_rewards_with_other_options_have_other_names():
    others = [rewards.Reward(pick="marked"), rewards.Reward(pick="first", binary=True)]
    assert len({each.__name__ for each in [rewards.reward, rewards.optimal, *others]}) == 4


class Tokenizer:
    """Its template opens the thinking, and each of its tokens is a character."""

    eos_token_id = pad_token_id = 0

    def apply_chat_template(self, messages, **_):
        return f"{messages[-1]['content']}<|assistant|><think>\n"

    def decode(self, ids):
        return "".join(map(chr, ids))


def test_a_draft_in_thinking_that_the_prompt_opened_earns_nothing():
    draft = "Perhaps <answer>A to C</answer>, but let me"
    replies = {"completions": [draft, f"{draft}</think>A to C"], "discs": [1, 1]}
    chat = [{"role": "user", "content": "Solve it."}]
    assert rewards.reward(prompts=["Solve it.<think>\n"] * 2, **replies) == [0.0, 1.0]
    assert rewards.Reward(tokenizer=Tokenizer())(prompts=[chat] * 2, **replies) == [0.0, 1.0]
    assert rewards.Reward(open_thinking=True)(**replies) == [0.0, 1.0]
    parsed = [{"role": "assistant", "reasoning_content": draft, "content": "A to C"}]
    assert rewards.Reward(open_thinking=True)(completions=[parsed], discs=[1]) == [1.0]


def test_the_tokenizer_brings_back_the_marks_of_thinking():
    whole = "<think><answer>A to B</answer></think>A to C\0"
    bare = whole.replace("<think>", "").replace("</think>", "").rstrip("\0")
    reward = rewards.Reward(tokenizer=Tokenizer())
    assert reward(completions=[bare], completion_ids=[list(map(ord, whole))], discs=[1]) == [1.0]


def test_turns_and_tool_calls_are_one_answer():
    moves = [("A", "B"), ("A", "C"), ("B", "C")]

    def call(arguments):
        calls = [{"type": "function", "function": {"name": "move", "arguments": arguments}}]
        return {"role": "assistant", "content": "", "tool_calls": calls}

    def conversation(turn):
        return [said for move in moves for said in (turn(*move), {"role": "tool", "content": "ok"})]

    chats = [
        conversation(lambda a, b: {"role": "assistant", "content": f"{a} to {b}"}),
        conversation(lambda a, b: call({"from": a, "to": b})),
        conversation(lambda a, b: call(json.dumps({"source": a, "target": b}))),
        [call({"moves": [list(move) for move in moves]})],
    ]
    assert rewards.reward(completions=chats, discs=[2] * 4) == [1.0] * 4
    assert rewards.optimal(completions=[chat[2:] for chat in chats], discs=[2] * 4) == [0.0] * 4


def test_no_reply_raises_an_error():
    chance = random.Random(1)
    pieces = [
        *"".join(GOLD).split(),
        *"\n\0\ud800\ufeff[]{}(),:;|",
        "->",
        "<think>",
        "\\boxed{",
        "9" * 50,
        "```",
        "pick up",
    ]
    noise = [" ".join(chance.choices(pieces, k=chance.randrange(60))) for _ in range(500)]
    odd = [
        None,
        7,
        b"\xff\xfe",
        [],
        [None],
        {},
        [{"role": "assistant"}],
        [{"role": "assistant", "content": None}],
        "[" * 100_000,
        "1 2\n" * 100_000,
    ]
    for reply in noise + odd:
        scores = as_trl_calls(rewards.reward, [reply] * 4, **COLUMNS)
        assert scores == [rewards.compute_score("", reply, problem) for problem in PROBLEMS]
        assert all(0 <= score < 1 for score in scores)


def test_columns_go_by_position_and_may_have_gaps():
    ids = pd.Series([PROBLEMS[1].id, PROBLEMS[2].id], index=[1, 0])
    assert as_trl_calls(rewards.reward, GOLD[1:3], id=ids, goal=["be brief"] * 2) == [1.0, 1.0]
    assert as_trl_calls(rewards.reward, ["A to C"] * 2, discs=pd.Series([1, None])) == [1.0, None]
