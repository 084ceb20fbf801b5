:- module(skysudoku_batch,
          [ feed/2,                     % :Items, -Queue
            batch/5,                    % +Queue, +Threads, +Most, :Job, :Report
            emit/1,                     % +Event
            within/2                    % +Seconds, :Goal
          ]).
:- autoload(library(time), [alarm/3, current_alarm/4, install_alarm/2, remove_alarm/1, uninstall_alarm/1]).

/** <module> Does a job for each item of a batch, on several threads, in order and within a time limit

One thread puts the items into a queue. The workers take turns to remove a chunk from it, and note their turn in the queue Order.
Each worker sends the events of its chunk to its own outbox, and the calling thread empties the outboxes in the noted order. Items
and outboxes are bounded, so memory stays flat. A chunk never waits to be filled, so an item is answered before the next is read.

The threads are left to end with the process, because one of them may be blocked on standard input.
*/

:- meta_predicate feed(1, -), batch(+, +, +, 2, 1), within(+, 0).
:- public expired/1.

%!  feed(:Items, -Queue) is det.
%
%   Starts a thread that puts each solution of call(Items, Item) into Queue. Items must not raise an error.

feed(Items, Queue) :-
    message_queue_create(Queue, [max_size(1024)]),
    thread_create(forall(( call(Items, Item) ; Item = end ), thread_send_message(Queue, Item)), _, [detached(true)]).

%!  batch(+Queue, +Threads, +Most, :Job, :Report) is det.
%
%   For each item of Queue, calls call(Job, Item, Event) on one of Threads workers, and then call(Report, Event) on this thread.
%   Job must succeed. A chunk has at most Most items.

batch(Queue, Threads, Most, Job, Report) :-
    message_queue_create(Turn),
    message_queue_create(Order),
    thread_send_message(Turn, turn),
    thread_create(worker(Threads, Most, Job, queues(Queue, Turn, Order)), _, [detached(true)]),
    repeat,
    thread_get_message(Order, Outbox),
    chunk_event(Outbox, Event),
    ( Event == end -> ! ; call(Report, Event), fail ).

%!  chunk_event(+Outbox, -Event) is nondet.
%
%   Event is each event of the next chunk in Outbox. The output is flushed before each possible wait for more events.

chunk_event(Outbox, Event) :-
    thread_get_message(Outbox, IsLast-Events),
    ( member(Event, Events) ; flush_output, IsLast == false, chunk_event(Outbox, Event) ).

%!  emit(+Event) is det.
%
%   Lets a job report an event before it ends. The events stay in order only if a chunk has at most one item.

emit(Event) :-
    nb_getval(skysudoku_outbox, Outbox),
    thread_send_message(Outbox, false-[Event]).

%!  worker(+Threads, +Most, :Job, +Queues) is det.
%!  work(+Others, +Size, +Most, :Job, +Queues, +Outbox) is det.
%
%   Others is how many workers are still to be started. A worker starts the next only when it gets an item, so a short batch starts few
%   threads. A worker's chunks double in Size while they take under 10 ms, and else shrink. So quick items share the cost of the
%   queues, and slow ones are spread over the workers.

worker(Threads, Most, Job, Queues) :-
    message_queue_create(Outbox, [max_size(32)]),
    nb_setval(skysudoku_outbox, Outbox),
    Others is Threads - 1,
    work(Others, 1, Most, Job, Queues, Outbox).

work(Others, Size, Most, Job, Queues, Outbox) :-
    chunk(Queues, Outbox, Size, Chunk),
    ( Others > 0, Chunk \== [end] -> thread_create(worker(Others, Most, Job, Queues), _, [detached(true)]) ; true ),
    get_time(Start),
    findall(Event, ( member(Item, Chunk), ( Item == end -> Event = end ; call(Job, Item, Event) -> true ) ), Events),
    get_time(End),
    thread_send_message(Outbox, true-Events),
    ( End - Start < 0.01 -> NextSize is min(Most, 2*Size) ; NextSize is max(1, Size // 8) ),
    work(0, NextSize, Most, Job, Queues, Outbox).

%!  chunk(+Queues, +Outbox, +Size, -Chunk:list) is det.
%
%   Chunk has from 1 to Size items. If more items are coming, a pause lets them gather, which saves waking a worker for each.

chunk(queues(Queue, Turn, Order), Outbox, Size, [First|Others]) :-
    thread_get_message(Turn, turn),
    thread_get_message(Queue, First),
    ( Size > 16, message_queue_property(Queue, size(Few)), between(1, Size, Few) -> sleep(0.002) ; true ),
    message_queue_property(Queue, size(Waiting)),
    Count is min(Size - 1, Waiting),
    length(Others, Count),
    maplist(thread_get_message(Queue), Others),
    thread_send_message(Order, Outbox),
    thread_send_message(Turn, turn).

%!  within(+Seconds, :Goal) is semidet.
%!  expired(+Seconds) is det.
%
%   As call_with_time_limit/2. Prolog drops an exception that is thrown while it autoloads, so an alarm that rings then is restarted.

within(Seconds, Goal) :-
    setup_call_cleanup(alarm(Seconds, expired(Seconds), Alarm), once(Goal), remove_alarm(Alarm)).

expired(Seconds) :-
    prolog_current_frame(Frame),
    (   prolog_frame_attribute(Frame, parent_goal, system:'$undefined_procedure'(_, _, _, _))
    ->  forall(current_alarm(_, _:expired(Seconds), Alarm, done), ( uninstall_alarm(Alarm), install_alarm(Alarm, Seconds) ))
    ;   throw(time_limit_exceeded)
    ).
