import { Fragment, type ReactNode, useCallback, useEffect, useEffectEvent, useState } from "react";
import type { Offer } from "../connection/protocol";
import type { World } from "../connection/world";
import { isTyping } from "../studio/actions";
import { Button } from "../studio/Button";
import { useStudio } from "../studio/context";
import { usePolling } from "../studio/polling";
import { Needs } from "./Needs";
import { arrange, fetchOffers, keyOf, labelOf } from "./offers";

const NUMBER_KEYS = 9;
const MAX_OTHER_TARGETS = 5;

/** What the played actor can do now. */
export function OfferMenu({ world, actor }: { world: World; actor: string }): ReactNode {
  const { session, view, selected } = useStudio();
  const [chosen, setChosen] = useState<string | null>(null);
  const [unfilled, setUnfilled] = useState<Offer | null>(null);
  const offers = usePolling(
    useCallback(() => fetchOffers(world, actor, selected), [world, actor, selected]),
  );
  const { targets, target, main, more } = arrange(offers ?? [], [selected, chosen]);

  const command = ({ event, cast }: Offer, values: object = {}): void => {
    session.sendNow("command", { event, cast, with: values });
    setUnfilled(null);
  };
  const take = (offer: Offer): void =>
    Object.keys(offer.needs ?? {}).length > 0 ? setUnfilled(offer) : command(offer);
  const choose = (object: string): void => {
    setChosen(object);
    view.select(null);
  };
  useNumberKeys((number) => {
    const offer = main[number - 1];
    if (offer?.why) {
      session.complain(`${labelOf(offer)}: ${offer.why}`);
    } else if (offer) {
      take(offer);
    }
  });
  useEffect(() => {
    view.set({ target });
    return () => view.set({ target: null });
  }, [view, target]);

  if (unfilled) {
    return (
      <Needs
        offer={unfilled}
        onDone={(values) => command(unfilled, values)}
        onCancel={() => setUnfilled(null)}
      />
    );
  }
  const others = targets.filter((object) => object !== target).slice(0, MAX_OTHER_TARGETS);
  return (
    <div className="offers">
      <OfferList world={world} offers={main} isNumbered onTake={take} />
      {target === null && <p>Walk up to someone or something, or click on them.</p>}
      {others.length > 0 && (
        <p className="nearby">
          Also near:
          {others.map((object) => (
            <Button key={object} className="link" onClick={() => choose(object)}>
              {world.titleOf(object)}
            </Button>
          ))}
        </p>
      )}
      <details open={!world.scene.interactive} hidden={more.length === 0}>
        <summary>More</summary>
        <OfferList world={world} offers={more} isNumbered={false} onTake={take} />
      </details>
    </div>
  );
}

/** It captures, because the cameras have the same keys when nobody is played. */
function useNumberKeys(onNumber: (number: number) => void): void {
  const listener = useEffectEvent((event: KeyboardEvent): void => {
    const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1];
    if (digit && !isTyping(event) && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.stopPropagation();
      if (!event.repeat) {
        onNumber(Number(digit));
      }
    }
  });
  useEffect(() => {
    const listen = (event: KeyboardEvent): void => listener(event);
    window.addEventListener("keydown", listen, { capture: true });
    return () => window.removeEventListener("keydown", listen, { capture: true });
  }, []);
}

interface ListProps {
  world: World;
  offers: readonly Offer[];
  isNumbered: boolean;
  onTake(offer: Offer): void;
}

function OfferList({ world, offers, isNumbered, onTake }: ListProps): ReactNode {
  const first = offers.find(({ object }) => object);
  return offers.map((offer, index) => (
    <Fragment key={keyOf(offer)}>
      {offer === first && <h3>{world.titleOf(offer.object ?? "")}</h3>}
      <Button
        className="offer"
        hint={offer.about}
        disabled={Boolean(offer.why)}
        onClick={() => onTake(offer)}
      >
        {isNumbered && index < NUMBER_KEYS && <kbd>{index + 1}</kbd>}
        <span>
          {labelOf(offer)}
          {offer.why && <small>{offer.why}</small>}
        </span>
      </Button>
    </Fragment>
  ));
}
