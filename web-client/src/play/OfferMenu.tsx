import { type ReactNode, useCallback, useEffect, useEffectEvent, useState } from "react";
import type { Offer } from "walkon-client";
import type { World } from "../connection/world";
import { Button } from "../controls/Button";
import { Reason } from "../controls/Reason";
import { isTyping } from "../studio/actions";
import { useStudio } from "../studio/context";
import { usePolling } from "../studio/polling";
import { Needs } from "./Needs";
import { arrange, fetchOffers, keyOf, labelOf } from "./offers";

const NUMBER_KEYS = 10;
const MAX_OTHER_TARGETS = 5;

/** What the played actor can do now. */
export function OfferMenu({ world, actor }: { world: World; actor: string }): ReactNode {
  const { session, view, selected } = useStudio();
  const [chosen, setChosen] = useState<string | null>(null);
  const [unfilled, setUnfilled] = useState<Offer | null>(null);
  const offers = usePolling(
    useCallback(() => fetchOffers(world, actor, selected), [world, actor, selected]),
  );
  const { targets, target, main, barred, more } = arrange(offers ?? [], [selected, chosen]);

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
    const offer = [...main.alone, ...main.withTarget][number - 1];
    if (offer) {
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
    // Or a passer-by would change the menu under the pointer.
    <div className="offers" onPointerEnter={() => setChosen(target)}>
      <OfferList offers={main.alone} firstNumber={1} onTake={take} />
      {target === null ? (
        <p>Walk up to someone or something, or click on them.</p>
      ) : (
        <h3>With {world.titleOf(target)}</h3>
      )}
      <OfferList offers={main.withTarget} firstNumber={main.alone.length + 1} onTake={take} />
      <details hidden={barred.length === 0}>
        <summary>Not now</summary>
        <OfferList offers={barred} onTake={take} />
      </details>
      <details
        open={!world.scene.interactive}
        hidden={more.alone.length + more.withTarget.length === 0}
      >
        <summary>More</summary>
        <OfferList offers={more.withTarget} onTake={take} />
        {target !== null && more.alone.length > 0 && <h3>Alone</h3>}
        <OfferList offers={more.alone} onTake={take} />
      </details>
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
    </div>
  );
}

/** It captures, because the cameras have the same keys when nobody is played. */
function useNumberKeys(onNumber: (number: number) => void): void {
  const listener = useEffectEvent((event: KeyboardEvent): void => {
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    if (digit && !isTyping(event) && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.stopPropagation();
      if (!event.repeat) {
        onNumber(Number(digit) || NUMBER_KEYS);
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
  offers: readonly Offer[];
  /** The key of the first. Without it, they have no keys. */
  firstNumber?: number;
  onTake(offer: Offer): void;
}

function OfferList({ offers, firstNumber = Infinity, onTake }: ListProps): ReactNode {
  return offers.map((offer, index) => (
    <Button
      key={keyOf(offer)}
      className="offer"
      hint={offer.about}
      disabled={Boolean(offer.why)}
      onClick={() => onTake(offer)}
    >
      {firstNumber + index <= NUMBER_KEYS && <kbd>{(firstNumber + index) % NUMBER_KEYS}</kbd>}
      <span>
        {labelOf(offer)}
        {offer.why && (
          <small>
            <Reason text={offer.why} />
          </small>
        )}
      </span>
    </Button>
  ));
}
