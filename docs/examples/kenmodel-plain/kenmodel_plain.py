"""A backend in its own package: backtracking, with each constraint tested once it is full."""

from kenmodel.backends import Backend


class Plain(Backend):
    def solutions(self, model, run):
        due = [[] for _ in range(len(model.domains) + 1)]
        for constraint in model.constraints:
            due[max(constraint.variables, default=-1) + 1].append(constraint)
        run.built()
        run.stats["nodes"] = 0

        def completions(values):
            run.deadline.check()
            run.stats["nodes"] += 1
            if not all(constraint.holds(values) for constraint in due[len(values)]):
                return
            if len(values) == len(model.domains):
                yield values
                return
            for value in model.domains[len(values)]:
                yield from completions((*values, value))

        return model.one_per_solution(completions(()))
