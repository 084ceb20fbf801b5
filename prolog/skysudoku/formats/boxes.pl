:- module(skysudoku_boxes,
          [ usual_box/2,                % +Side, -Box
            square_box/2                % +Side, -Box
          ]).
:- use_module(source, [refuse/2]).

/** <module> The boxes of a grid whose text gives only its side
*/

%!  usual_box(+Side, -Box) is det.
%
%   The squarest box that is no taller than wide.

usual_box(Side, Box) :-
    between(1, Side, Width),
    Width*Width >= Side,
    Side mod Width =:= 0,
    !,
    Height is Side // Width,
    Box = box(Height, Width).

%!  square_box(+Side, -Box) is det.
%
%   For a text that says nothing of its boxes.

square_box(Side, box(Height, Width)) :-
    usual_box(Side, box(Height, Width)),
    (   Height =:= Width
    ->  true
    ;   refuse('the boxes of a grid of side ~d are not known: give the option shape(Shape), such as shape(latin(~d))',
               [Side, Side])
    ).
