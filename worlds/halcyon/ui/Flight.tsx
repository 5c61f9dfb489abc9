import { useCase } from "./case";

const WHOLE_FLIGHT = 300;

/** The time, as the ship's way along its route. */
export function Flight() {
  const { clock, left } = useCase();
  const remaining = left ? `${left} minutes to Rio` : "Moored at Rio";
  return (
    <header className="flight" data-late={left <= 60}>
      <p>
        <time>{clock}</time> <span>{remaining}</span>
      </p>
      <div className="route" aria-hidden style={{ "--flown": 1 - left / WHOLE_FLIGHT }}>
        <svg className="airship" viewBox="0 0 64 26">
          <path d="M2 2h6l8 6v8l-8 6H2l3-10z" fill="#ee7f22" />
          <path d="M63 12c0-6-10-9-22-9C26 3 12 7 4 12c8 5 22 9 37 9 12 0 22-3 22-9z" />
          <path d="M41 20h12l-2 5h-8z" />
          <path d="M8 12h55" stroke="#c2471f" />
        </svg>
        <svg className="rio" viewBox="0 0 44 26">
          <path d="M0 26q5-1 8-8t9 0 5-4 5-13 8 8 9 17z" />
        </svg>
      </div>
    </header>
  );
}
