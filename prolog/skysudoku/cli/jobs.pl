:- module(skysudoku_jobs,
          [ run_jobs/4,                 % +Command, +Options, +Queue, :Report
            result/4                    % +Options, +Pairs, +Words, -Text
          ]).
:- use_module('../engine/foreign', []).
:- use_module('../engine/options', [checked_options/3]).
:- use_module(batch, [batch/5, emit/1, within/2]).
:- use_module(flags, [command/4]).
:- autoload(library(aggregate), [aggregate_all/3]).
:- autoload(library(solution_sequences), [limit/2]).
:- autoload('../api/explain', [skysudoku_difficulty/3, skysudoku_explain/3]).
:- autoload('../api/generate', [skysudoku_generate/3]).
:- autoload('../api/solutions', [skysudoku_count/3, skysudoku_unique/2]).
:- autoload('../api/subsets', [skysudoku_minimize/3]).
:- autoload('../api/writers', [puzzle_text/4]).
:- autoload('../core/json', [object_line/2]).
:- autoload(drafts, [findings/4, no_solution/4, refuse_draft/2]).

/** <module> What each command does with one puzzle

`solve` and `count` write JSON without library(json), which is slower to load than all the rest, and slower to run than the solver.
*/

:- set_prolog_flag(optimise, true).

%!  run_jobs(+Command, +Options, +Queue, :Report) is det.
%
%   Does Command for each item of Queue. If `solve` may print several solutions, it emits each at once, so a chunk is one item.

:- meta_predicate run_jobs(+, +, +, 1).

run_jobs(Command, Options, Queue, Report) :-
    ( memberchk(threads(Threads), Options) -> true ; current_prolog_flag(cpu_count, Threads) ),
    ( memberchk(time_limit(Seconds), Options) -> true ; Seconds = none ),
    ignore(memberchk(limit(Limit), Options)),
    ( Command == solve, Limit \== 1 -> Most = 1 ; Most = 256 ),
    ( Command-Limit == count-inf -> exclude(subsumes_term(limit(_)), Options, Own) ; Own = Options ),
    command(Command, _, Predicates, _),
    append(Options, [format(prolog)], All),
    ( memberchk(write, Predicates) -> checked_options(skysudoku_write/3, All, Writing) ; Writing = [] ),
    batch(Queue, Threads, Most, attempt(Command, [writing(Writing)|Own], Seconds), Report).

%!  attempt(+Command, +Options, +Seconds, +Item, -Event) is det.

attempt(Command, Flags, Seconds, item(Number, Where, Content), Event) :-
    ( Content = Puzzle-[Detail|Details] -> Options = [details([Detail|Details])|Flags] ; Options = Flags, ignore(Content = Puzzle-_) ),
    (   Content = fault(Error)
    ->  true
    ;   Seconds == none
    ->  catch(job(Command, Options, Number, Where, Puzzle, Event), Error, true)
    ;   catch(within(Seconds, job(Command, Options, Number, Where, Puzzle, Event)), Error, true)
    ),
    (   var(Error)
    ->  true
    ;   Error == time_limit_exceeded
    ->  Event = fault(Where, format('not done within --time-limit ~w', [Seconds]))
    ;   Error = unwind(_)
    ->  throw(Error)
    ;   % A bad option shows in the first puzzle. Running out of effort depends on the seed, so the other seeds are still tried.
        Command-Number == generate-1,
        \+ ( Error = error(resource_error(skysudoku_effort), context(_, Message)), sub_atom(Message, _, _, _, max_nodes) )
    ->  Event = stop(Error)
    ;   Event = fault(Where, Error)
    ).

%!  job(+Command, +Options, +Number, +Where, +Puzzle, -Event) is det.
%
%   Event is as for report/2 of commands.pl. For `generate`, Puzzle is a shape. Options are the flags,
%   writing(Checked) with the options for puzzle_text/4, and first details(Details) if the puzzle has a title or an author.

job(solve, Options, Number, Where, Puzzle, Event) :-
    memberchk(limit(Limit), Options),
    (   Limit == 1,
        skysudoku:skysudoku(Puzzle, Rows)
    ->  solution_text(Options, Number, Rows, Event)
    ;   Limit \== 1,
        aggregate_all(count, ( limit(Limit, skysudoku:skysudoku(Puzzle, Rows)), solution_text(Options, Number, Rows, Text), emit(Text) ), Count),
        Count > 0
    ->  Event = []
    ;   no_solution(Puzzle, solve, Pairs, Words),
        result(Options, [puzzle = Number, solution = @(null)|Pairs], Words, Text),
        Event = [Text, fault(Where, format('the puzzle has no solution', []))]
    ).
job(count, Options, Number, Where, Puzzle, Event) :-
    skysudoku_count(Puzzle, Count, Options),
    ( memberchk(limit(Limit), Options), Limit == Count -> IsExact = false ; IsExact = true ),
    (   is_json(Options)
    ->  format(string(Event), '{"puzzle":~d, "count":~d, "exact":~w}~n', [Number, Count, IsExact])
    ;   string_concat(Count, "\n", Text),
        Note = note(Where, format('at least ~d solutions: the count reached --limit', [Count])),
        ( IsExact == true -> Event = Text ; Event = [Text, Note] )
    ).
job(rate, Options, Number, _, Puzzle, Text) :-
    ( skysudoku_difficulty(Puzzle, Level, [score(Score), techniques(Counts)]) -> true ; refuse_draft(Puzzle, 'it has no level') ),
    findall(Name = Count, member(Name-Count, Counts), Pairs),
    format(string(Words), '~w ~1f~@~n', [Level, Score, forall(member(Name-Count, Counts), format(' ~w:~d', [Name, Count]))]),
    result(Options, [puzzle = Number, level = Level, score = Score, techniques = json(Pairs)], Words, Text).
job(check, Options, Number, File:Line, Puzzle, Event) :-
    skysudoku_count(Puzzle, Count, [limit(2)]),
    findings(Count, Puzzle, Pairs, Findings),
    format(string(Words), '~w:~d: ~w', [File, Line, Findings]),
    result(Options, [puzzle = Number|Pairs], Words, Text),
    ( Count == 1 -> Event = Text ; Event = [Text, failure] ).
job(minimize, Options, Number, _, Puzzle, Text) :-
    ( skysudoku:skysudoku(Puzzle, _) -> true ; refuse_draft(Puzzle, '') ),
    skysudoku_minimize(Puzzle, Smaller, Options),
    written(Options, Number, Smaller, [], Text).
job(generate, Options, Number, _, Shape, Text) :-
    ( memberchk(seed(First), Options) -> Seed is First + Number - 1, Seeded = [seed(Seed)|Options] ; Seeded = Options ),
    ( memberchk(score(Low-High), Options) -> Order = [score(Low, High)|Seeded] ; Order = Seeded ),
    skysudoku_generate(Shape, Puzzle, Order),
    ( is_json(Options), skysudoku:skysudoku(Puzzle, Rows) -> Pairs = [solution = Rows] ; Pairs = [] ),
    written(Options, Number, Puzzle, Pairs, Text).
job(explain, Options, Number, _, Puzzle, Text) :-
    ( memberchk(draft(IsDraft), Options), IsDraft == true -> Wishes = [left(_)|Options] ; Wishes = Options ),
    catch(with_output_to(string(Words), skysudoku_explain(current_output, Puzzle, Wishes)),
          error(domain_error(skysudoku_unique_puzzle, _), _),
          refuse_draft(Puzzle, '--draft explains what can be deduced')),
    result(Options, [text = Words, puzzle = Number], Words, Text).
job(convert, Options, Number, _, Puzzle, Text) :-
    written(Options, Number, Puzzle, [], Text).
job(booklet, Options, _, _, Puzzle, page(Puzzle-Details)) :-
    ( memberchk(details(Details), Options) -> true ; Details = [] ),
    ( skysudoku_unique(Puzzle, _) -> true ; refuse_draft(Puzzle, 'it is left out of the booklet') ).

%!  written(+Options, +Number, +Puzzle, +Pairs, -Text) is det.
%
%   Text is Puzzle in the output format, or a JSON object that holds that text and Pairs. Unless the format is `prolog`, the object
%   also has Puzzle as a `term`, so that it can always be read back.

written(Options, Number, Puzzle, Pairs, Text) :-
    (   Options = [details(Details)|Flags]
    ->  append([Flags, Details, [format(prolog)]], Given),
        checked_options(skysudoku_write/3, Given, Writing)
    ;   memberchk(writing(Writing), Options)
    ),
    puzzle_text(skysudoku_write/3, Puzzle, Writing, Words),
    (   is_json(Options)
    ->  ( memberchk(format(prolog), Writing) -> Own = [] ; format(string(Term), '~k.', [Puzzle]), Own = [term = Term] ),
        append([text = Words, puzzle = Number|Pairs], Own, All),
        object_line(All, Text)
    ;   ( Number > 1, memberchk(format(html), Writing) -> throw(format('a page holds one puzzle, so only the first is written', [])) ; Text = Words )
    ).

%!  result(+Options, +Pairs, +Words, -Text) is det.
%!  is_json(+Options) is semidet.

result(Options, Pairs, Words, Text) :-
    ( is_json(Options) -> object_line(Pairs, Text) ; Text = Words ).

is_json(Options) :-
    memberchk(json(IsJson), Options),
    IsJson == true.

%!  solution_text(+Options, +Number, +Rows, -Text:string) is det.

solution_text(Options, Number, Rows, Text) :-
    is_json(Options),
    !,
    rows(Rows, 0',, `],[`, Codes, `]]}\n`),
    string_codes(Grid, Codes),
    string_concat("{\"puzzle\":", Number, Start),
    string_concat(Start, ", \"solution\":[[", Head),
    string_concat(Head, Grid, Text).
solution_text(_, _, Rows, Text) :-
    rows(Rows, 0'\s, `\n`, Codes, `\n\n`),
    string_codes(Text, Codes).

%!  rows(+Rows, +Gap:code, +Break:codes, -Codes, ?Rest) is det.
%!  digits(+Heights, +Gap, -Codes, ?Rest) is semidet.
%
%   Codes spell Rows, with Gap between two heights and Break between two rows. digits/4 is a quick way for a row of nine.

rows([Row|Rows], Gap, Break, Codes, Rest) :-
    (   digits(Row, Gap, Codes, More)
    ->  true
    ;   char_code(Char, Gap),
        atomic_list_concat(Row, Char, Line),
        format(codes(Codes, More), '~w', [Line])
    ),
    ( Rows == [] -> More = Rest ; append(Break, Next, More), rows(Rows, Gap, Break, Next, Rest) ).

digits([A, B, C, D, E, F, G, H, I], Gap, [A1, Gap, B1, Gap, C1, Gap, D1, Gap, E1, Gap, F1, Gap, G1, Gap, H1, Gap, I1|Rest], Rest) :-
    A1 is A + 0'0, B1 is B + 0'0, C1 is C + 0'0,
    D1 is D + 0'0, E1 is E + 0'0, F1 is F + 0'0,
    G1 is G + 0'0, H1 is H + 0'0, I1 is I + 0'0.
